"""Reads a scenario's chain of encounters, and refuses one that cannot be played."""

from collections.abc import Collection

from quintain.envs.authoring import MAX_ROUNDS, NOBODY, NOTHING, Draft, InputError, Space, blank, pick, plain_name
from quintain.envs.games.triumvene.forms import ChainForm, EncounterForm, TimerForm
from quintain.envs.games.triumvene.rules.attacks import reaches
from quintain.envs.games.triumvene.state import LOSE, MOST_TIMERS, WEAPON_SLOTS, WIN, Encounter, Setup
from quintain.envs.games.triumvene.survey import Place, Survey
from quintain.envs.games.triumvene.vocabulary import OPPOSITION, PARTY, Filling, Objective

ERRAND = 3  # what taking the item or freeing the captive counts as, in points of movement
ENDINGS = {"win": WIN, "lose": LOSE}
# The keys that each objective needs, and then those that it may have.
KEYS = {
    Objective.DEFEAT_ALL: ((), ()),
    Objective.REACH: (("goal",), ()),
    Objective.RETRIEVE: (("item",), ("goal",)),
    Objective.RESCUE: (("person",), ("goal",)),
    Objective.PROTECT: (("person",), ("goal",)),
}


class Chain:
    def __init__(self, draft: Draft, survey: Survey) -> None:
        form: ChainForm = draft.form
        self._draft, self._survey = draft, survey
        self._setup: Setup = draft.setup
        self.forms = form.encounters or [EncounterForm(name="fight", turns=form.rounds)]
        self.names = [each.name or f"encounter {number}" for number, each in enumerate(self.forms, 1)]
        self.timers: list[str] = []
        self._arrivals = {name: (number, NOTHING) for number, name in enumerate(self.names)}
        self._places = [(unit.at.x, unit.at.y) for unit in draft.opening.units[: len(form.units)]]

    def write(self) -> None:
        problems = self._draft.problems
        if len({*map(plain_name, self.names), *ENDINGS}) < len(self.names) + len(ENDINGS):
            problems.add("encounters", 'each needs a name of its own, other than "win" and "lose"')
        for number, form in enumerate(self.forms):
            with problems.at(f"encounter {number + 1}"):
                self._write_timers(number, form)
                self._write_links(number, form)
                self._write_objective(number, form)
        for index, unit in enumerate(self._draft.form.units):
            with problems.at(f"unit {index + 1}, joins"):
                arrival = self._arrivals[pick(unit.joins or self.names[0], self._arrivals, "encounter or timer")]
                self._setup.sheets[index].joins_encounter, self._setup.sheets[index].joins_timer = arrival
        problems.raise_any()
        self._write_lengths()
        self._check_ways()
        self._draft.opening.encounter = 0
        self._draft.opening.alerted = self._setup.encounters[0].alerted

    def _write_timers(self, number: int, form: EncounterForm) -> None:
        encounter = self._setup.encounters[number]
        timers = [*([TimerForm(turns=form.turns)] if form.turns else []), *form.timers]
        if not any(timer.then == Filling.END.label and not timer.from_alarm for timer in timers):
            raise InputError("it needs a timer that runs from its start and ends it, as in: turns = 8")
        if len(timers) > MOST_TIMERS:
            raise InputError(f"counting `turns`, it can have at most {MOST_TIMERS} timers")
        encounter.timer_count = len(timers)
        for place, given in enumerate(timers):
            timer = encounter.timers[place]
            timer.turns, timer.from_alarm, timer.name = given.turns, given.from_alarm, len(self.timers)
            timer.filling = Filling.labels().index(given.then)
            self.timers.append(given.name or self.names[number])
            if given.name and self._arrivals.setdefault(given.name, (number, place)) != (number, place):
                raise InputError(f"the timer {given.name!r} has the name of an encounter or of another timer")

    def _write_links(self, number: int, form: EncounterForm) -> None:
        """Only later encounters can follow, so every chain ends."""
        encounter = self._setup.encounters[number]
        later = {name: place for place, name in enumerate(self.names) if place > number} | ENDINGS
        encounter.on_success = later[pick(form.on_success or next(iter(later)), later, "later encounter")]
        encounter.on_failure = later[pick(form.on_failure, later, "later encounter")]
        nobody_hides = number == 0 and not any(unit.hidden for unit in self._draft.form.units)
        alerted = nobody_hides if form.alerted is None else form.alerted
        encounter.alerted = self._setup.house_rules.both_players or alerted
        if form.start and number == 0:
            raise InputError("in the first encounter each unit starts at its own `at`, so it has no `start`")
        encounter.moves_party = form.start is not None
        self._put(encounter.start, form.start, "start")

    def _write_objective(self, number: int, form: EncounterForm) -> None:
        encounter, members = self._setup.encounters[number], self._draft.members
        objective = Objective.at(Objective.labels().index(form.objective))
        needed, optional = KEYS[objective]
        for key in ("goal", "item", "person"):
            if bool(getattr(form, key)) != (key in needed) and key not in optional:
                raise InputError(f"the objective {form.objective} {'needs' if key in needed else 'takes no'} `{key}`")
        encounter.objective, encounter.has_goal, encounter.everyone = objective, bool(form.goal), form.everyone
        encounter.within, encounter.person = form.within, NOBODY
        self._put(encounter.goal, form.goal, "goal")
        self._put(encounter.item, form.item, "item")
        if form.person:
            party = {name: i for i, each in enumerate(members) for name in (each.id, each.name) if each.side == PARTY}
            encounter.person = party[pick(form.person, party, "member of the party")]
            if objective == Objective.RESCUE and not self._draft.form.units[encounter.person].captive:
                raise InputError(f"to be rescued, {form.person} needs: captive = true")

    def _put(self, space: Space, place: Place | None, key: str) -> None:
        if place:
            if cause := self._draft.obstruction(place):
                raise InputError(f"the {key} cannot be reached: {cause}")
            space.x, space.y = place

    def _write_lengths(self) -> None:
        """The most rounds that the chain can last, and each encounter's share of the way to a win."""
        longest, to_win = dict.fromkeys(ENDINGS.values(), 0), dict.fromkeys(ENDINGS.values(), 0)
        encounters = [self._setup.encounters[number] for number in range(len(self.forms))]
        for number, encounter in reversed(list(enumerate(encounters))):
            timers = [encounter.timers[place] for place in range(encounter.timer_count)]
            turns = min(timer.turns for timer in timers if timer.filling == Filling.END and not timer.from_alarm)
            longest[number] = turns + max(longest[encounter.on_success], longest[encounter.on_failure])
            to_win[number] = 1 + to_win[encounter.on_success]
        for number, encounter in enumerate(encounters):
            encounter.share = 1 / max(to_win.values())
            encounter.share_before = 1 - to_win[number] * encounter.share
        if "rounds" in self._draft.form.model_fields_set:
            self._setup.rounds = min(longest[0], self._draft.form.rounds)
        elif longest[0] > MAX_ROUNDS:
            self._draft.problems.add("encounters", f"they can last {longest[0]} turns, and the limit is {MAX_ROUNDS}")
        else:
            self._setup.rounds = longest[0]

    def _check_ways(self) -> None:
        """Follows the party along the chain, to see that it can get to each objective."""
        origins: list[set[Place]] = [set() for _ in self.forms]
        origins[0] = {self._places[index] for index in self._characters() if not self._draft.form.units[index].joins}
        if not origins[0]:
            self._draft.problems.add("units", "the party needs a character, other than a ward, from the start")
            return
        for number, form in enumerate(self.forms):
            encounter = self._setup.encounters[number]
            with self._draft.problems.at(f"encounter {number + 1}"):
                if not origins[number]:
                    raise InputError("no encounter leads to it")
                here = {form.start} if form.start else origins[number]
                for following in {encounter.on_success, encounter.on_failure} - {WIN, LOSE}:
                    origins[following] |= here
                finish = self._write_journey(number, form, here)
                if encounter.on_success >= 0:
                    origins[encounter.on_success] |= finish

    def _is_captive(self, encounter: Encounter) -> bool:
        return encounter.person != NOBODY and self._draft.form.units[encounter.person].captive

    def _characters(self) -> list[int]:
        members = self._draft.members
        return [i for i, each in enumerate(members) if each.side == PARTY and not self._setup.sheets[i].ward]

    def _write_journey(self, number: int, form: EncounterForm, origins: set[Place]) -> set[Place]:
        """Returns where the party ends up."""
        encounter, survey = self._setup.encounters[number], self._survey
        ground, foes = survey.steps_from(origins), self._foes_in(number)
        prize = form.item or (self._places[encounter.person] if self._is_captive(encounter) else None)
        targets = [("goal", form.goal), ("item" if form.item else "captive", prize)]
        if encounter.objective == Objective.DEFEAT_ALL:
            if not foes:
                raise InputError("there is nobody to defeat as it begins")
            targets += [("foe", place) for place in foes if place not in ground and not self._can_shoot(ground, place)]
        for what, place in targets:
            if place and place not in ground:
                raise InputError(f"the party cannot reach the {what} at column {place[0]}, row {place[1]}")
        to_goal = self._write_goal(encounter, form) if form.goal else {}
        travellers = {encounter.person, *(self._characters() if form.everyone else ())} - {NOBODY}
        moved = any(each.start for each in self.forms[: number + 1])
        for x, y in [self._places[index] for index in sorted(travellers) if form.goal and not moved]:
            if (x, y) not in to_goal:
                raise InputError(f"the unit at column {x}, row {y} cannot reach the goal")
        if prize:
            to_prize = survey.write_costs(encounter.to_prize, [prize])
            encounter.journey = max(to_prize.get(place, 0) for place in origins) + ERRAND + to_goal.get(prize, 0)
        else:
            encounter.journey = max(1, *(to_goal.get(place, 0) for place in origins))
        return set(filter(None, [form.goal or prize]))

    def _write_goal(self, encounter: Encounter, form: EncounterForm) -> dict[Place, int]:
        assert form.goal
        zone = [place for place, steps in self._survey.steps_from([form.goal]).items() if steps <= form.within]
        crowd = len({*self._characters(), encounter.person} - {NOBODY}) if form.everyone else 1
        if len(zone) < crowd:
            where = f"column {form.goal[0]}, row {form.goal[1]}"
            room = f"it has room for {len(zone)}"
            raise InputError(f"{crowd} cannot all reach the goal at {where}: {room}. Raise `within`")
        return self._survey.write_costs(encounter.to_goal, zone)

    def _foes_in(self, number: int) -> list[Place]:
        """Those who can be there as the encounter begins."""
        since = max(earlier for earlier in range(number + 1) if earlier == 0 or self.forms[earlier].start)
        return [
            place
            for place, member, sheet in zip(self._places, self._draft.members, self._draft.setup.sheets, strict=False)
            if member.side == OPPOSITION and since <= sheet.joins_encounter <= number - (sheet.joins_timer != NOTHING)
        ]

    def _can_shoot(self, ground: Collection[Place], place: Place) -> bool:
        setup, source, target = self._setup, blank(Space), blank(Space)
        kits = {setup.sheets[index].kit[slot] for index in self._characters() for slot in range(WEAPON_SLOTS)}
        target.x, target.y = place
        powers = [setup.powers[each] for each in kits - {NOTHING}]
        for source.x, source.y in ground:
            if any(reaches(self._draft.opening, setup, power, source, target) for power in powers):
                return True
        return False
