"""Read from a file's name whose it is, and which attempt."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from os.path import commonprefix
from statistics import median

# A student chooses the end of a name, so every pattern takes the first ids in it.
MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_[a-z]+_?")
BRIGHTSPACE = re.compile(r"(\d+)-\d+ - (.+?) ?- (?:(.*?\d.*?)(?: - |$))?")
BLACKBOARD = re.compile(r"(.+?)_attempt_(\d{4}(?:-\d\d){5})_?")
CANVAS_ANONYMOUS = re.compile(r"(LATE_)?anon_([A-Za-z0-9]+)_(\d+)_")
# The user's id and the attachment's. A lookahead finds pairs that overlap.
CANVAS = re.compile(r"(?=(_(LATE_)?(\d+)_([1-9]\d{2,})_))")
# Words that say something about a file, and nothing about whose it is.
FILLER = (
    r"late|final|copy|draft|fixed|revised|updated|corrected|untitled\d*|notebook"
    r"|solutions?|answers?|re-?submitted|(?:re-?)?submissions?|submitted|downloads?"
)
VERSION = r"(?:v|version|attempt)[ _-]?(\d+)"
GAP = r"[ ._-]"


@dataclass(frozen=True)
class Attempt:
    """What a file's name tells.

    Attributes
    ----------
    file : str
        Its path inside the submissions folder.
    student : str
        The name for the CSV.
    system, id : str
        The learning system that named it, if any, and its own id for the student.
    order : int or None
        Greater for a later attempt, if the name tells.
    late : bool
        Whether the name says so.
    prefix : str
        What the learning system put before the student's own name for the file.
    signed : str
        In a student's folder, the words of the file's name that may name a person.
    doubt : str
        Why the name doesn't settle whose it is.
    """

    file: str
    student: str
    system: str = ""
    id: str = ""
    order: int | None = None
    late: bool = False
    prefix: str = ""
    signed: str = ""
    doubt: str = ""

    @property
    def owner(self) -> tuple[str, str]:
        """What is equal for one student's files, and for no others."""
        return (self.system, self.id) if self.id else ("", loosely(self.student))


def loosely(name: str) -> str:
    """Ignore capitals, and whether words are parted by spaces or dashes."""
    return re.sub(r"[ _-]+", " ", name).casefold()


def assignment_pattern(name: str, title: str) -> re.Pattern:
    """Match hw1 in "HW 1 (2)" and "Homework_1", but not in "hw10" or "shw1"."""
    forms = [title, title.partition(":")[0], name]
    if number := re.fullmatch(r"hw\D?(\d+)", name, re.IGNORECASE):
        forms += [f"{word} {number[1]}" for word in ("homework", "assignment")]
    words = [re.findall(r"\d+|[^\W\d_]+", form) for form in forms]
    patterns = [
        r"[\W_]{0,3}".join(each)
        + (r"(?!\d)" if each[-1].isdigit() else r"(?![^\W\d_])")
        for each in words
        if each
    ]
    return re.compile(rf"(?<![^\W\d_])(?:{'|'.join(patterns)})", re.IGNORECASE)


class Names:
    """The names of a download's files, each of which helps to read the others."""

    def __init__(self, files: list[str], assignments: list[re.Pattern]) -> None:
        self.assignments = assignments
        parts = {part for file in files for part in file.split("/")}
        self.heads = {match[1] for match in map(BLACKBOARD.match, parts) if match}
        readings = map(self._canvas_readings, parts)
        self.attachments = [int(each[0][4]) for each in readings if len(each) == 1]

    def read(self, file: str) -> Attempt:
        """Apply the first learning system's rule that fits, or else the plain one."""
        for part in file.split("/"):
            for rule in (_brightspace, _moodle, self._blackboard, self._canvas):
                if attempt := rule(file, part):
                    return attempt
        return self._plain(file)

    def _blackboard(self, file: str, part: str) -> Attempt | None:
        """Part the title from the user, either of which may hold an underscore."""
        if not (match := BLACKBOARD.match(part)) or "_" not in match[1]:
            return None
        head = match[1]
        named = [m.end() for pattern in self.assignments if (m := pattern.match(head))]
        least = max([1, head.rfind(" "), *named])
        cuts = [cut for cut in range(least, len(head) - 1) if head[cut] == "_"]
        others = [h for h in self.heads if cuts and h.startswith(head[: cuts[0] + 1])]
        if len(others) > 1:
            shared = min(len(commonprefix(others)), min(map(len, others)) - 1)
            cuts = [cut for cut in cuts if cut < shared][-1:]
        elif cuts and cuts[0] in named:
            cuts = cuts[:1]
        if len(cuts) != 1:
            return _in_doubt(file, "where the title ends and the user's name begins")
        user, order = head[cuts[0] + 1 :], int(match[2].replace("-", ""))
        return Attempt(file, safe(user), "Blackboard", user, order, prefix=match[0])

    def _canvas_readings(self, part: str) -> list[re.Match]:
        # The digits in hw_1_12345678_ana and hw1_20270108_1200_ana are not Canvas's.
        if any(pattern.match(part) for pattern in self.assignments):
            return []
        return [match for match in CANVAS.finditer(part) if match.start()]

    def _canvas(self, file: str, part: str) -> Attempt | None:
        """Find the two ids, though the names on either side may hold numbers too."""
        if match := CANVAS_ANONYMOUS.match(part):
            late, user, order = bool(match[1]), f"anon {match[2]}", int(match[3])
            return Attempt(file, user, "Canvas", user, order, late, match[0])
        readings = self._canvas_readings(part)
        if not readings:
            return None
        first, last = readings[0], readings[-1]
        # The ids are the first pair, or one number on if the name ends in a number.
        readings = [each for each in readings if first.start(4) >= each.start(3)]
        if first[2]:
            readings = [first]
        elif last not in readings and len(readings[-1][4]) < 5 <= len(last[4]):
            readings = []
        # A course's attachments have ids of much the same size, and seldom short.
        usual = median(self.attachments or [0])
        for is_likely in (
            lambda reading: usual / 2 < int(reading[4]) < usual * 2,
            lambda reading: len(reading[4]) > 4,
            lambda reading: len(reading[3]) > 2,
        ):
            readings = list(filter(is_likely, readings)) or readings
        if len(readings) != 1:
            return _in_doubt(file, "which of its numbers is the student's")
        (ids,) = readings
        student, prefix = safe(f"{part[: ids.start()]} {ids[3]}"), part[: ids.end(1)]
        return Attempt(
            file, student, "Canvas", ids[3], int(ids[4]), bool(ids[2]), prefix
        )

    def _plain(self, file: str) -> Attempt:
        """Take the first folder, or else the file, whose name says more than "hw1"."""
        *folders, name = file.split("/")
        stem = re.sub(r"(?i)(\.ipynb.*|\.[a-z]{1,4})$", "", name)
        labels = [self._label(part) for part in (*folders, stem)]
        labels[-1] = safe(re.sub(rf"(?i)({GAP}({FILLER}|{VERSION}))+$", "", labels[-1]))
        student = next(filter(None, labels), "")
        if not student:
            return Attempt(file, "")
        version = re.search(rf"(?i)(?<![a-z]){VERSION}", file)
        revised = re.search(rf"(?i)(?<![a-z])({FILLER})(?![a-z])|\(\d+\)", file)
        order = int(version[1]) if version else None if revised else 1
        late = bool(re.search(r"(?i)(?<![a-z])late(?![a-z])", file))
        signed = " ".join(filter(None, labels[labels.index(student) + 1 :]))
        return Attempt(file, student, order=order, late=late, signed=loosely(signed))

    def _label(self, part: str) -> str:
        for pattern in self.assignments:
            part = pattern.sub("", part)
        part = safe(re.sub(rf"(?i)^Copy of | ?\(\d+\)|{GAP}{VERSION}$", "", part))
        says_nothing = re.fullmatch(rf"(?i)(({FILLER}|{VERSION}){GAP}*)+", part)
        return "" if says_nothing else part


def _moodle(file: str, part: str) -> Attempt | None:
    match = MOODLE.match(part)
    # Numbers earlier in the name are another system's.
    if not match or re.search(r"_[\d-]{3,}_", f"{match[1]}_"):
        return None
    student = safe(f"{match[1]} {match[2]}")
    return Attempt(file, student, "Moodle", match[2], prefix=match[0])


def _brightspace(file: str, part: str) -> Attempt | None:
    if not (match := BRIGHTSPACE.match(part)):
        return None
    order = None
    with suppress(ValueError):  # another language's dates give no order
        date = re.sub(r"(\d\d?)[:_]?(\d\d) ?([AP]M)$", r"\1:\2 \3", match[3] or "")
        order = int(f"{datetime.strptime(date, '%b %d, %Y %I:%M %p'):%Y%m%d%H%M}")
    student = safe(f"{match[2]} {match[1]}")
    return Attempt(file, student, "Brightspace", match[1], order, prefix=match[0])


def _in_doubt(file: str, question: str) -> Attempt:
    doubt = (
        f"The name of {file} doesn't show {question}. Mark it with the rest of the "
        "download, or rename it after the student."
    )
    return Attempt(file, safe(file), doubt=doubt)


def safe(name: str) -> str:
    """Make a name fit to be a folder's."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", name).strip(" ._-")
    return name.encode()[:200].decode(errors="ignore").strip(" .")
