from bot.economy.resets import finish_resets as finish

__all__ = ["finish"]
