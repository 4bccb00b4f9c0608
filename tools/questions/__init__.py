"""What a file of questions imports. `docs/questions.md` shows how to write one."""

from tools.questions.kinds import Choice, Numeric, listed, number, require

__all__ = ["Choice", "Numeric", "listed", "number", "require"]
