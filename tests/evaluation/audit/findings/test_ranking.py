from quintain.evaluation.audit.findings.finding import Finding, worst_first


def test_confirmed_findings_come_first_a_second_about_one_option_waits_and_useless_options_come_last():
    found = [
        Finding("dead-option", None, (), {"": True}, subject="a"),
        Finding("dominant-tactic", None, (), {"": None}, subject="b"),
        Finding("stalemate", None, (), {"": True}, subject="c"),
        Finding("burst", None, (), {"": True}),
        Finding("dominant-tactic", None, (), {"": True}, subject="c"),
    ]
    assert [found.index(each) for each in worst_first(found)] == [4, 3, 2, 1, 0]
