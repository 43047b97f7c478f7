"""The proofs. No mistake here can make a false statement pass, so a sceptic need not read them.

The case `name` in `statements/THEOREM.py` is proved by the function `name` in `lemmas/*/THEOREM.py`. That is
given the claim and the case's arguments. Such a module may also have a function `groundwork`, which gives
costly lemmas that other processes can prove at the same time.
"""
