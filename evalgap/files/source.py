"""What the reader of any format raises. `RowFile` adds the file's name."""


class ParseError(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line
        """Or row. 0 is the file as a whole."""
