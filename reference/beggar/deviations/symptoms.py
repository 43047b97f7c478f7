"""Causes of failure that a diagnosis can name, although they are no way to play."""

from beggar.deviations.deviation import Deviation, Learned

OTHER_WINNER_NAMES = Deviation(
    "other-winner-names",
    "Calls the players something other than 1 and 2.",
    "Report the winner as a number from 1, or give the program's names with --winners.",
    learned=Learned(".+", "0,1", "With --winners {} its winners are right.".format),
).name
WINNER_IN_LOOP = Deviation(
    "winner-in-loop", "Reports a winner for a game that loops.", "For a loop, the winner is null."
).name
OTHER_STATUS_NAMES = Deviation(
    "other-status-names",
    "Has other words for the status.",
    'Write "finished" or "loop", in lower case.',
    learned=Learned(".+", "done,infinite", "It writes {}.".format),
).name
LOOP_CALLED_FINISHED = Deviation(
    "loop-called-finished",
    "Stops at a repeat, but calls the game finished.",
    'Report the status "loop" when a position has repeated.',
).name
LOOP_FOUND_LATE = Deviation(
    "loop-found-late",
    "Overlooks some repeats, and stops only at a later one.",
    "Look after every trick, and remember a copy of each position that later play cannot change.",
).name
CRASH_ON_LONG_GAME = Deviation(
    "crash-on-long-game",
    "Crashes once a game passes some length.",
    "Play in a loop, not by recursion, and let whatever grows with the game grow without limit.",
).name
EXITS_ON_LONG_GAME = Deviation(
    "exits-on-long-game",
    "Gives no answer, or a remark in its place, on a game that it finds too long.",
    'Remember each position between tricks, and answer with the status "loop" when one repeats.',
).name
KEEPS_STATE = Deviation(
    "keeps-state",
    "Is right about a deal alone, but wrong after other deals.",
    "Start every deal afresh: the counts, the pile, the debt, the turn and the remembered positions.",
).name
ANSWERS_VARY = Deviation(
    "answers-vary",
    "Gives different answers to the same deal.",
    "Never shuffle, and give every variable a value at the start of each deal.",
).name
UVA_LAYOUT = Deviation(
    "uva-layout",
    "Does not lay out a UVa answer as the judge expects.",
    'Print the winner and the count as "%d%3d", and end the line with one line feed.',
).name
UVA_PILE_COUNTED = Deviation(
    "uva-pile-counted",
    "Counts the pile among the winner's cards in a UVa answer.",
    "Count only the cards in the winner's hand at the moment when the loser cannot lay one.",
).name
UVA_NO_LAST_LEAD = Deviation(
    "uva-no-last-lead",
    "Answers 52 in UVa 162 when a payment takes the loser's last card.",
    "The game ends only when a player must lay a card and cannot, so the winner leads once more.",
).name
