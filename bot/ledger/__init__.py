"""Accounts and the double-entry ledger, which every feature that moves chips writes to."""
