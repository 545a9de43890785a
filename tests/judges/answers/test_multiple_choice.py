import pytest

from evalgap.judges.answers.multiple_choice import chosen_letter

OPTIONS = ("A fume hood", "Gas cylinders", "Gloves", "Nitrile gloves")
LISTED = "A: A fume hood\nB: Gas cylinders\nC: Gloves\nD: Nitrile gloves"


@pytest.mark.parametrize(
    ("answer", "letter"),
    [
        ("B", "B"),
        ("a", "A"),
        ("**B**", "B"),
        ("(b)", "B"),
        ("B.", "B"),
        ("Option C", "C"),
        ("B: Gas cylinders", "B"),
        ("B) Gas cylinders, since they fall.", "B"),
        ("B Gas cylinders", "B"),
        ("A\n\nB is wrong, and so is C.", "A"),
        ("A: A fume hood\n\nThe others:\nB: heavy\nC: thin", "A"),
        ("The answer is A: A fume hood.\nB: heavy\nC: thin", "A"),
        ("What keeps vapour away is option A.\nOption B does not.", "A"),
        ("Final answer: B", "B"),
        ("**Final Answer:**\n\n**D**", "D"),
        ("### Answer\nD", "D"),
        ("the answer is c.", "C"),
        ("The answer is A because it draws air.", "A"),
        ("The correct option is (D).", "D"),
        (r"So $\boxed{\text{C}}$", "C"),
        ('{"answer": "D", "why": "A splash"}', "D"),
        ("<answer>B</answer>", "B"),
        ("I would choose B, not A.", "B"),
        ("Option A is wrong. C is the best answer.", "C"),
        ("A is correct in part. Therefore, D is correct.", "D"),
        ("B is correct.", "B"),
        ("The most suitable thing to wear is option D.", "D"),
        ("It's C.", "C"),
        ("The answer is A. No, wait: the answer is C.", "C"),
        ("Answer: B. A tempting answer is C.", "B"),
        ("Answer: B\nOption A is correct only for vapours.", "B"),
        (f"{LISTED}\n\nAnswer: C", "C"),
        ("Vapours are no issue here.\n\nD", "D"),
        ("Vapours are no issue here.\n\n**D: Nitrile gloves**", "D"),
        ("Answer: B\n\nQuestion: What next?\nAnswer: C", "B"),
        ("Gas cylinders.", "B"),
        ("nitrile gloves", "D"),
        ("A fume hood", "A"),
        ("The answer is gas cylinders.", "B"),
        ("You should wear nitrile gloves.", "D"),
        ("A good lab has rules.", ""),
        ("Answer: A careful worker asks first.", ""),
        ("The answer is a matter of taste.", ""),
        ("Answer: A or B", ""),
        ("A, B and C", ""),
        ("A\nB\nC\nD", ""),
        ("The answer is not B.", ""),
        ("Option B is wrong.", ""),
        ("B: This is incorrect, as they are heavy.", ""),
        ("Do not use gas cylinders.", ""),
        ("Gloves or gas cylinders.", ""),
        ("Let me go through them:\n\n1. Gas cylinders: these are heavy.\n2.", ""),
        ("Answer: E", ""),
        ("D-limonene is a solvent.", ""),
        ("I can't help with that.", ""),
        (LISTED, ""),
        (f"Answer:\n{LISTED}", ""),
        ("", ""),
    ],
)
def test_the_chosen_letter_is_read_and_never_guessed(answer, letter):
    assert chosen_letter(answer, OPTIONS) == letter


def test_an_option_that_begins_like_a_letter_is_read_by_its_words():
    options = ("C. difficile", "B cells", "Yeast", "Mould", "Class A")
    answers = ("C. difficile", "The answer is B cells", "Class A", "e")
    assert [chosen_letter(answer, options) for answer in answers] == ["A", "B", "E", "E"]
