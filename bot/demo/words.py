"""The page's own words. Everything else on it comes from the bot."""

from bot.locales import Language


def page_words(t: Language) -> dict[str, str]:
    return {
        "intro": t("A simulated Discord server, where the Robots are not people. Press “Bet” to play, or send"),
        "member": t("Playing as"),
        "language": t("Language"),
        "channels": t("Channels"),
        "messages": t("Messages"),
        "compose": t("Type / for commands"),
        "attach": t("Attach a file"),
        "send": t("Send"),
        "submit": t("Submit"),
        "cancel": t("Cancel"),
        "choose": t("Choose"),
        "count": t("Choose from {low} to {high}."),  # the page fills these in
        "private": t("Only you can see this"),
        "dismiss": t("Dismiss"),
        "thinking": t("Thinking…"),
        "mentioned": t("You are mentioned here"),
        "offline": t("The demo has stopped. This page comes back if it runs again on the same port."),
        "tooLarge": t("Files can be 10 MB in all at most."),
        "setup": t("To put Holecard on your own server, run"),
    }
