"""Statistics as pure functions of arrays. Each names the paper that it follows.

- `intervals`: pass rates and their differences, for weighted and clustered verdicts.
- `paired`: two or more eval runs on the same questions.
- `agreement`: a judge's verdicts against people's labels.
- `auc`: how well a classifier tells eval prompts from production prompts.
- `confidence_sequence`: bounds on paired outcomes that stay valid under repeated looks.

docs/method.md explains how they are used.
"""
