"""The numbers that steer an audit and decide its verdicts, by stage. Users can set only those in `Thresholds`.

Scores are shares of 1. A BUDGET is a share of the effort's budget for one search. A DIVISOR or a FACTOR scales one of
the effort's counts.
"""

from typing import Annotated

from quintain.envs.files.forms import Form, Share, between


class Thresholds(Form):
    margin: Share = 0.05  # by which a score must differ to count
    simple_lines: Annotated[int, between(1, 12)] = 4
    winning: Share = 0.5  # the share of fights against `plain`
    dominant_option: Share = 0.2  # what losing it costs
    dead_option: Share = 0.02
    stalemate: Share = 0.5  # the share of draws
    dominant_build: Share = 0.9  # its share of the equilibrium
    burst: Share = 0.25  # of the turns that attack a fresh unit
    seat_advantage: Share = 0.1  # from an even score
    too_strong: Share = 0.3  # what the option in focus may gain its best user, averaged over the tiers
    overwhelming: Share = 0.45  # and what it may gain anywhere
    lopsided: Share = 0.1  # a side that scores under this, or over 1 less this, can tell no tactic from another


# Planning, and playing fights
DUEL_WORK, PARTY_WORK = (
    260,
    1500,
)  # decisions times units a side. Past the first fights are fewer, and past both tactics
LIGHT_WORK, MOST_LIGHTNESS = 500, 2.5  # with less work than this, broods and generations each grow, up to that factor
MOST_SURVEY_FACTOR = 3  # a party's survey grows with its kinds of unit
LEAST_BREADTH = 0.25  # however big the fights, searches keep this much of their size
SIZING_FIGHTS = 100  # to measure that work
INTERVALS_A_SIDE = 48  # in a layer: at most eleven trials of four, and its bursts, seats and loops
SECONDARY_DIVISOR, ROUGH_DIVISOR = 2, 4  # of the confirmation fights, for figures that need less precision
NETWORK_DIVISOR = 2  # of the fights in a table or a rough figure, since a network's are slow
JOBS_A_WORKER = 4  # so that no worker waits long for the slowest
FIGHTS_A_JOB, SEARCHED_FIGHTS_A_JOB = 100, 6  # tree search is far slower

# Training
USUAL_DRAW_COST = 0.3  # of a loss's, so that a reply keeps trying to win
RETRAINING_DIVISOR = 4  # of the steps, when going on from a policy for nearly the same rules
TRAINING_CHECKS, RETRAINING_CHECKS, CHECK_FIGHTS = 10, 3, 100  # points on the learning curve, and fights for each
PRACTICE_GAIN = 0.1  # on its former self, from which a party's policy goes on practising
PRACTICE_SETTINGS = {  # mostly self-play, which looks far ahead and keeps trying every action
    "random_share": 0.0,
    "plain_share": 0.05,
    "warm_up_steps": 0,
    "exploiter_steps": 0,
    "learning_rate": 3e-3,
    "entropy_bonus": 0.02,
    "curiosity": 0.01,
    "imitation": 0.001,
    "gae_lambda": 0.9,
    "discount": 0.999,
    "progress_reward": 1.5,
    "draw_cost": 0.2,
}
DRILL_POSITIONS = 600  # from which a lookup's views are drawn
DISTILLING_POSITIONS, DISTILLING_BUDGET = 1000, 0.4  # on which a tactic is compared with the policy

# Learning what a tactic can say
GRAMMAR_POSITIONS, PROBING_POSITIONS = 600, 200  # an action that is legal in none of them is never tried
SAMPLING_ATTEMPTS = 20  # a side may get no decision in a fight
PROBES, PROBE_LINES, MOST_PROBINGS = 40, 4, 3  # random tactics, which reach actions that are legal only after others
LEAST_PROBED_ACTIONS = 3  # random play strings fewer together by itself
CONDITION_QUANTILES = (0.1, 0.3, 0.5, 0.7, 0.9)  # of a fact's values in play, so that a condition splits real positions
CONDITION_COUNTS = (0, 0, 0, 0, 1, 1, 2)  # drawn from for a new line, to favour simple ones
ROLE_CHANCE, FINER_AIM_CHANCE = 0.25, 0.25  # that a new line is for one role, and that it describes its target
MOST_TWINS_TOLD_APART = 4  # more units than these that are all alike get no roles

# Rating a tactic
FIRST_LOOK, SECOND_LOOK = 8, 32  # fights against each opponent in a survey: for every tactic, and for the promising
LINE_COST, CONDITION_COST, SPECIAL_ACTION_COST = 0.004, 0.003, 0.015  # what each must earn, to keep tactics short
LEAD_WEIGHT = 0.1  # how far ahead it finishes breaks ties, and guides a side that loses every fight

# Surveying and evolving tactics
SURVEY_SINGLES, SURVEY_PAIRS = 0.3, 0.35  # the most of the survey that each may take, so that triples get some
SURVEY_SEQUENCES, SURVEY_COMBINATIONS = 0.1, 0.35  # on top: one unit's two actions in turn, and two units' together
SURVEY_PAIR_DRAWS, SURVEY_LENGTHS = 2, (2, 3, 3)  # for each two ideas and ending, and the lengths drawn for the rest
SURVEY_SECOND_LOOKS, SURVEY_KEPT = 0.1, 16  # the share that is rated again, and how many the searches start from
SURVIVORS, SURVIVORS_ALIKE = 4, 2  # of each generation, and how many of those may share a special action
FIRST_HEAT, HEAT_FACTOR = (
    4,
    3,
)  # a new tactic's first fights. Each heat multiplies those, and divides the challengers
NEARBY_BROODS = 3  # the most variations that a search starts from, as a multiple of a generation
FEWEST_CHALLENGERS, FEWEST_GENERATIONS = 4, 3  # in a heat, and in a search
FRESH_CHANCE, BARE_LINE_CHANCE = 0.1, 0.3  # that a child has no parent, and else that it only adds an action
TEAMWORK_CHANCE = 0.25  # failing those, that a party's singles out a foe or gives one role a job

# Growing the population of players
MENDING_BUDGET = 0.6  # mending has fewer actions to choose from
WARM_START_BUDGET = 0.5  # for later layers and patches, which start from all that is known already
VARIANTS = 3  # of a finalist, which meet everybody before one is chosen
PANEL_SIZE = 3  # opponents besides `plain`. Each multiplies a search's fights
LEAST_PLAYER_WEIGHT = 0.02  # in an equilibrium. Lighter players are dropped from the mixture
INHERITED_LEADERS, MOST_STARTS = 4, 48  # tactics carried to other rules, and into a search. Each costs fights
INHERITED_POLICIES = 2  # the latest, besides the reference
MOST_RETUNINGS = 4  # of a policy for one side, each of one action
URGES_IF_CHOSEN, URGES_IF_SHUNNED = (-100, -6, 6), (12, 40)  # tried on the logit of an action, by what it does now

# Evening a lopsided scenario
LOPSIDED_FIGHTS = 200  # against each rival, to confirm what the ratings suggest
HANDICAP_STEPS = (1, 2, 3, 5, 8, 13, 21)  # tried each way, on every number
HANDICAP_STEP_COST, UNIT_STEPS = 0.005, 4  # so that the smaller handicap is taken. A whole unit counts as several steps
EVEN_ENOUGH = 0.25  # from an even score. A handicap that comes no nearer is not used

# Looking for counters
REPLY_BUDGET, SLOW_TARGET_BUDGET = 1.0, 0.4  # in the first attack. A network's fights are slow
SUSPECT_FACTOR = 4  # of that budget, against a suspect in a duel, where tactics are the cheapest of the attacks
MOST_REPLY_LINES, REPLY_THRIFT = 12, 0.25  # a counter need not be simple, so its lines cost this share of the usual
SEQUEL_CHANCE = 0.35  # that a new counter only adds to a sequence. Many answers are a matter of timing
LEVEL, CONTEST_LEVEL = 0.03, 0.04  # a smaller move in two doublings is no gain: of a worst score, and of an equilibrium
LONGEST_REPLY = 2  # in first attacks. In a contest, more effort goes on more replies, since each moves the target
CLOSE_CALL_FACTOR = 4  # of the fights, for a figure whose interval has its threshold in it
LASTING_WEIGHT = 0.5  # to a side that always loses, of lasting until time is nearly up
NOTHING_TO_GAIN = 0.97  # a side that scores this much looks for no better reply
NEAR_TIE, CLEARLY_BEHIND = 0.05, 0.15  # between ratings, which are rough
STALLING_SUSPECT, STALLED_DRAW_COST = 0.8, 0.4  # from this much of a stalemate's draws, each costs its attacker so much
LOSS_WEIGHT = 0.05  # of counters that score alike, the one that wins more is chosen
PROOF_FIGHTS = 600  # against the solver's reply, to show how the fights go. The score itself is exact
BASELINE_BUDGET = 0.5  # for the best basic tactic and the best staller
NARROW_EDGE = 0.2  # over the best basic tactic. With less, a better basic one is looked for
STALLING_DRAWS = 0.02  # the share of draws from which a staller is worth improving
MODEL_LOOK = 64  # fights of a user's model against each rival, to find the likeliest counters
COUNTER_CANDIDATES, COUNTER_CHOICE_FACTOR = 3, 3  # ratings are rough, so the likeliest play again, with more fights

# Tree search
FEWEST_TREE_FIGHTS, USUAL_TREE_FIGHTS, MOST_TREE_FIGHTS = 16, 200, 800  # if it cannot afford the fewest, it is skipped
FEWEST_SIMULATIONS, MOST_SIMULATIONS = 24, 300  # for a decision. Beyond these, the number of fights gives way
THINKING_OVERDRAFTS = (4, 16, 64)  # times its budget, tried in turn where a verdict needs it and it was skipped
LOOKAHEAD_STEPS = 15  # in a simulation that ends by asking a critic
TREE_COST, NETWORK_COST = 25, 6  # in a tactic's steps: a simulation's upkeep, and a network's step
PREVIEW_SHARE = 0.25  # of the fights, played first to see whether the rest are worth playing
PREVIEW_LUCK = 0.4  # over the root of those fights: a smaller gain may be chance
SURE_GAIN = 1.5  # likewise: a smaller one is measured afresh before it casts doubt on a verdict
LIKELY_GAIN = 1.0  # likewise: one that is then still smaller, and within the margin, is no gain

# Options, bursts and loops
ADAPTING_BUDGET = 0.4  # for both sides to adapt to a ban, starting from what they know
UNPRACTISED_DOUBT = 0.2  # by about this much, practice moves the score of a party whose policy has lost an option
PRACTISED_BANS = 2  # times the effort's bans may be tried, where some prove cheap after practice
WORTH_ADAPTING = 0.75  # of the cost that makes an option dominant. Cheaper options are not banned
HABITUAL_USES = 0.05  # choices a fight, from which a player counts as using an option
BLAME_FACTOR, REPAIR_WAYS = 3, 2  # of the selection fights; and ways of each basic action, tried in an option's place
IDLE_STAKE, BLAMED_SHARE = 0.03, 0.5  # an option that earns less is dropped. One is blamed for this much of the most
DECISIVE_DRAWS = 0.25  # play with more says nothing of what an option is worth
LEAST_DOMINATED_POSITIONS, DOMINATED_POSITIONS = 20, 40  # that it must be legal in, and that are played on from
ESSENTIAL_PROGRESS = 0.1  # a side left with less of its progress cannot fight at all, and that is no finding
FALLBACK_TACTICS = 4  # tried by a side that loses an option and does not search
MOST_WAYS_TRIED, WAYS_WATCHED, WAY_FIGHTS = 12, 4, 20  # so that an option gets its chance before it is called dead
BURST_PRIOR_ATTEMPTS = 20  # counted as failures, so that a player with a few lucky attempts is not chosen
LOOPERS_KEPT, LOOP_PRUNING_BUDGET = 6, 0.1  # the shortest tactics with a turn cut off. One is enough to show a loop

# Builds
BUILD_BUDGET = 0.4  # for each reply to a rival, of which there are many
BUILD_REPLIES_A_ROUND = 6  # shared among the builds. Each gets one at least
BUILDS_CONTESTED = 3  # the best, which go on replying to each other until their scores stop moving
LOADOUT_GAIN = 0.03  # before a build gives up what it has, since less may be luck
LEAST_STYLE_WEIGHT, MOST_RIVAL_STYLES = 0.05, 2  # of a rival's equilibrium. Each style multiplies the fights
STYLE_DIVISOR, LOADOUT_DIVISOR = 2, 3  # of the selection fights, since there are many of each to rate
MATCHUP_DIVISOR = 8  # of the confirmation fights, since there are many pairs
KEPT_SCENARIOS = 300  # each pair of loadouts needs one, which costs time to build and memory to keep

# Causes, claims and measures of play
CHANGE_FIGHTS = 16  # to see whether a change of rules touches the fights at all
SURVIVING_EFFECT = 0.5  # a finding with no bar of its own survives a change that leaves this much of it
FUTURES, TURNING_FUTURES = 48, 400  # played on from a position: to compare choices, and for the one that is reported
MOMENTS_WEIGHED = 24  # in a replay, to find where it turns
CLAIM_BUDGET, CLAIM_ROUNDS = 0.7, 3  # every scenario in a claim needs its own search
VARIETY_PARTS = 20  # in which the fights are watched, since variety belongs to many fights and not to one
DISTILLED_MARGINS = 2  # a policy counts as simple if its nearest tactic is this close, over its two scores

# One subject in focus
FOCUS_BUDGET = 0.35  # each arena needs searches with the subject and without
ESTIMATE_DIVISOR = 2  # of the selection fights, since every user at every tier gets an estimate
FOCUS_COMPARISONS = 20  # no fewer than the arenas that are weighed
DOUBT_FACTOR = 8  # of the fights for a worth whose interval has a threshold in it
FOCUS_TARGETS, FOCUS_LINES, FOCUS_PLAYERS = 3, 10, 6  # for each verb, in all, and for each side. Each costs fights
FOCUS_TABLE_FACTOR = 4  # of the selection fights, since the equilibrium decides who is measured
FOCUS_COMPLEXITY_DIVISOR = 10  # there a tactic's length only breaks ties
LEAST_FOCUS_WEIGHT = 0.01  # in that equilibrium. Lighter players are dropped
STANDOFF_DRAWS, HARMLESS_DRAWS = 0.5, 0.9  # with a still foe, and without some option. In a draw nothing has worth
IDLE_FIGHTS = 1000  # if the subject changes none of them, the best play has no use for it
KIT_FIGHTS = 100  # to find the best kit without the subject
RIVAL_QUANTILE = 0.75  # a build meets a strong rival, but not its worst match: nearly every build has a hopeless one
RIVALS_TRIED = 3  # at each tier, to find one that gives a suspect a close fight
LOADOUT_MARGINS = 2  # the best of many loadouts is partly lucky, so it must gain more than one

# Patches and sweeps
MOST_PATCH_AUDITS, MOST_PATCH_CHANGES = 4, 8  # each audit is a whole one, on fresh seeds
PATCH_PROBING_FIGHTS = 100  # to rank every change, before any is tried
SETTING_STEPS, ENTRY_STEPS = (1, 2, 3, 5, 8, 16), (1, 2, 3, 5)  # tried each way, on settings and on numbers in gear
DOUBLING_SIZE, BAN_SIZE = 0.2, 10.0  # any change is a sentence to learn, which counts as 1. A ban is the last resort
UNBROKEN_COST, EARLIER_CHANGE_COST, FAULT_COST = 1.5, 0.4, 0.2  # what each adds to a patch's place in the queue
SWEEP_BUDGET = 0.5  # for each search at each point
FAIR_FIGHT = 0.15  # from an even score: the furthest that a sweep calls fair
