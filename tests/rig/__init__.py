"""A loopback stand-in for Discord that drives an unmodified discord.py bot process."""

from .driver import Rig
from .faults import Fault
from .model import Channel, Guild, Interaction, Message, Modal, Thread, User
from .process import Bot

__all__ = ["Bot", "Channel", "Fault", "Guild", "Interaction", "Message", "Modal", "Rig", "Thread", "User"]
