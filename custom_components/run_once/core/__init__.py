"""The rules for operations, breakers and dead letters.

Nothing here imports Home Assistant, reads a clock or does I/O: each rule is a
function of a `Ledger`, which the store provides inside one transaction.
"""
