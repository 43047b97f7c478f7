/-! # Beggar-My-Neighbour can go on for ever

This file is for Lean {lean_version}, and needs no library.
`lean` on this file checks every proof, and prints the axioms on which each theorem rests. Those should be
among Lean's three standard ones: `propext`, `Classical.choice` and `Quot.sound`.

Read parts 1 to 4 to see what is claimed. Lean checks parts 5 and 6, so you need not.

1. Python's operations
2. The specification, translated from its Python source
3. The words that the statements use
4. The statements
5. The proofs
6. The theorems

The comments in part 2 cite the rules by these numbers. A pay card demands cards: a jack 1, a queen 2, a
king 3 and an ace 4. Any other card is plain. A deal is written top card first, with a dash for a plain card.

 1. Two to six people play. Hands need not be equal, but each has a card. Player 1 leads.
 2. To act, a player moves their top card to the pile.
 3. A plain card, when nothing is owed, hands the turn to the next other player with cards.
 4. A pay card cancels what was owed. Its player becomes the creditor, and the next other player with
    cards owes its demand.
 5. The debtor keeps laying until the debt is met or a pay card turns up.
 6. Once it is met, the creditor slides the pile under their hand, first card first, and leads. That is
    one trick.
 7. If the debtor runs out, the creditor collects anyway. A card that nobody can follow is collected by
    its own player. Each is a trick, and only cards really laid are counted.
 8. Having no cards is not yet losing: a creditor with an empty hand still collects.
 9. The game ends when there is no pile and all the cards are in one hand.
10. The game loops if the hands and the leader between two tricks have occurred before, the deal
    included. Cards with the same demand count as the same; hands in other seats do not.
-/

set_option autoImplicit false
set_option maxRecDepth 100000
set_option linter.unusedVariables false

variable {{α β : Type}}
