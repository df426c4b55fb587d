"""Errors meant for people. Commands turn them into exit codes, the admin into messages."""


class Refusal(Exception):
    """The request was understood and cannot be done; the message says why. Exit 1."""


class BadInput(Refusal):
    """An argument or an input file is wrong; the message names it. Exit 2."""
