"""What surrounds the lessons: working copies, handouts and the class report."""


class CourseError(Exception):
    """A command cannot do what was asked; the message tells its user why."""
