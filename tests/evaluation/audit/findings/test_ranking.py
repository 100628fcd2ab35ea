from quintain.evaluation.audit.findings.finding import Finding, in_steady_order, worst_first


def test_confirmed_findings_come_first_a_second_about_one_option_waits_and_useless_options_come_last():
    found = [
        Finding("dead-option", None, (), {"": True}, subject="a"),
        Finding("dominant-tactic", None, (), {"": None}, subject="b"),
        Finding("stalemate", None, (), {"": True}, subject="c"),
        Finding("burst", None, (), {"": True}),
        Finding("dominant-tactic", None, (), {"": True}, subject="c"),
    ]
    assert [found.index(each) for each in worst_first(found)] == [4, 3, 2, 1, 0]


def test_findings_that_nearly_tie_keep_one_order_whichever_was_luckier():
    def order(doubted="", **merits):
        found = [
            Finding("dominant-tactic", None, (0,), {"winning": name != doubted or None}, subject=name)
            for name in merits
        ]
        return [each.subject for each in in_steady_order(found, lambda each: merits[each.subject], 0.05)]

    assert order(aim=0.5, bash=0.52) == order(bash=0.48, aim=0.5) == ["aim", "bash"]
    assert order(aim=0.5, bash=0.6, cut=0.62) == ["bash", "cut", "aim"]
    assert order(aim=0.5, bash=0.52, doubted="aim") == ["bash", "aim"]
