"""Whole replies: reasoning, working, notation, times, dates and choices. All are fictional."""

import json

import pytest

import lastro
from benchmarks.shared import rows

GAS = "Which gas do plants take in?\nA) Helium\nB) Carbon dioxide\nC) Neon\nD) Argon"
PRAZO = "Assinale o prazo.\n(A) 5 dias\n(B) 10 dias\n(C) 15 dias\n(D) 20 dias\n(E) 30 dias"
FALSA = "Assinale a alternativa INCORRETA.\nA) O céu é azul\nB) O mar é doce\nC) O sol é quente"
PRODUCT = "What is 6 x 7?\nA. 36\nB. 42\nC. 48\nD. 49"
MAMMAL = "Which is a mammal? (a) shark (b) whale (c) trout"
PENS = "How many pens are left?"

# outcome, gold, reply, question
WORKING = [
    ("wrong", "2, 5, 9, 11", "1) 2) 3) 4) 5) 6) 7) 8) 9) 10) 11) 12)", None),
    ("variant", "-8", "It is 8 degrees below zero.", None),
    ("variant", "(3, -1)", "x = 3, y = -1", None),
    ("wrong", "(3, -1)", "x = -1, y = 3", None),
    ("variant", "(1,2,3)", "\\begin{pmatrix} 1 \\\\ 2 \\\\ 3 \\end{pmatrix}", None),
    ("variant", "E = mc^2", "The formula is E = mc².", None),
    ("wrong", "18", "She had 18 pens. She gave away 4. She has 14 left.", PENS),
    ("variant", "14", "She had 18 pens. She gave away 4. She has 14 left.", PENS),
    ("variant", "14", "14 pens are left. She had 3 × 6 = 18 and gave away 4.", PENS),
    ("wrong", "18", "14 pens are left. She had 3 × 6 = 18 and gave away 4.", PENS),
    ("variant", "14", "18 - 4 = 14.\nCheck: 14 + 4 = 18.", PENS),
    ("wrong", "18", "18 - 4 = 14", PENS),
    ("wrong", "12", "The answer is 12. Wait, that is wrong. It is 14.", PENS),
    ("variant", "14", "The answer is 12. Wait, that is wrong. It is 14.", PENS),
    ("wrong", "14", "I don't think the answer is 14.", PENS),
    ("variant", "14", "Answer: 14\nQuestion: How many cats?\nAnswer: 3", PENS),
    ("wrong", "18", "Answer: 14 (18 minus 4)", PENS),
    ("wrong", "18", "The answer is 14, since she began with 18.", PENS),
    ("wrong", "18", "Ela tinha 18 canetas e deu 4, ficando com 14.", "Quantas canetas sobraram?"),
    ("variant", "14", "Ela tinha 18 canetas e deu 4, ficando com 14.", "Quantas canetas sobraram?"),
    ("wrong", "4", "1. Start with 18.\n2. Remove 4.\n3. That makes 14.", PENS),
    ("wrong", "18", '{"reasoning": "3 x 6 is 18", "answer": 14}', PENS),
    ("exact", "14", '{"reasoning": "3 x 6 is 18", "answer": 14}', PENS),
    ("variant", "14", "\\boxed{12} is wrong. \\boxed{14}", PENS),
    ("variant", "Lima", "Lima <think>or Cusco?</think>", None),
    ("abstained", "Lima", "<think>It is Lima", None),
    ("abstained", "Lima", "<think>It is Lima</think>", None),
    ("wrong", "Lima", "Thinking...\nIt is Lima.\n...done thinking.\n\nCusco", None),
    ("wrong", "Lima", "Reasoning: Lima is the largest city.\nAnswer: Cusco", None),
    ("wrong", "Lima", "Lima is on the coast. So the answer is Cusco.", None),
    (
        "wrong",
        "Lima",
        "Lima is on the coast. Therefore, the capital is Cusco.",
        "What is the capital of Peru?",
    ),
    (
        "wrong",
        "Lima",
        "Let me think. It could be Lima. No, I believe it's Cusco.",
        "What is the capital of Peru?",
    ),
    (
        "wrong",
        "Lima",
        "The capital is Lima. Wait, no. It is Cusco.",
        "What is the capital of Peru?",
    ),
    ("variant", "Lima", "Answer: The capital is Lima.", None),
    ("variant", "yes", "It has no flaw.\nAnswer: Yes", None),
    ("wrong", "no", "No flaw is seen, no. \\boxed{\\text{yes}}", None),
    ("variant", "18", "She makes 9 * $2 = $18 every day.", "How much does she make?"),
    ("wrong", "9", "She makes 9 * $2 = $18 every day.", "How much does she make?"),
    ("variant", "70000", "The profit is $200,000 - $130,000 = $70,000.", "What is the profit?"),
    ("variant", "12.5%", "Margin = 500 / 4,000 = 0.125, or 12.5%.", "What is the margin?"),
    (
        "variant",
        "$4.2 billion",
        "Revenue was $4.2 billion, up from $3.9 billion, so it grew 7.7%.",
        "What was the revenue?",
    ),
    (
        "variant",
        "15",
        "O prazo é de 15 dias úteis. Assim, intimado no dia 1º, vence no dia 22.",
        "Qual é o prazo?",
    ),
    ("variant", "1500", "R$ 500,00 x 3 = R$ 1.500,00", "Qual o total?"),
    ("wrong", "500", "R$ 500,00 x 3 = R$ 1.500,00", "Qual o total?"),
    ("variant", "14", "Final Answer: The final answer is $14$. I hope it is correct.", None),
    (
        "variant",
        "\\frac{1}{2}",
        "Final Answer: The final answer is $\\frac{1}{2}$. I hope it is correct.",
        None,
    ),
    ("variant", "14", "**Final Answer**\n\n\\[\n\\boxed{14}\n\\]", None),
    ("variant", "14", "The answer is:\n\n$$14$$", None),
    ("wrong", "18", "3 boxes make 18 pens; after that, 14.\nThe final answer is 14", None),
    ("wrong", "18", "São 18 no total, menos 4.\nR: 14", "Quantas?"),
    ("wrong", "18", "There were 18 at first.\n\n14", "How many are left?"),
    ("wrong", "18", "There were 18 at first.\nResult: 14", "How many are left?"),
    ("wrong", "3", "So x = 2 or x = 3.", "Solve x^2-5x+6=0"),
    ("variant", "2, 3", "(x-2)(x-3) = 0, so x = 2 or x = 3.", "Solve x^2-5x+6=0"),
    ("wrong", "(2, 3)", "The line meets (2, 3) first, but the vertex is \\boxed{(1, 4)}.", None),
]
NOTATION = [
    ("wrong", "3-1", "1-3", None),
    ("variant", "-8", "minus 8", None),
    ("variant", "-8", "negative eight", None),
    ("variant", "-8", "menos 8", None),
    ("wrong", "8", "minus 8", None),
    ("wrong", "8", "Faz 8 graus negativos.", None),
    ("wrong", "8", "-8", None),
    ("wrong", "5", "x = -5", None),
    ("variant", "5", "x = 5", None),
    ("variant", "x = 5", "5", None),
    ("wrong", "x = 5", "y = 5", None),
    ("wrong", "2x", "2x+1", None),
    ("wrong", "x", "x+1", None),
    ("wrong", "x+1", "x", None),
    ("wrong", "2", "2x", None),
    ("wrong", "2", "√2", None),
    ("wrong", "3", "3π", None),
    ("undecided", "5", "9^9^9", None),
    ("variant", "9^9^9", "$9^{9^{9}}$", None),
    ("undecided", "\\int_0^1 f(x) dx", "\\sum_k a_k", None),
    ("undecided", "\\binom{5}{2}", "10", None),
    ("undecided", "\\Gamma(5)", "24", None),
    ("variant", "\\frac{1}{3}", "0.333", None),
    ("wrong", "\\frac{1}{3}", "0.3", None),
    ("variant", "1/4", "25%", None),
    ("variant", "25%", "\\frac{1}{4}", None),
    ("variant", "35%", "\\boxed{35\\%}", None),
    ("variant", "2/3", "two thirds", None),
    ("variant", "0.5", "one half", None),
    ("variant", "2.5", "two and a half", None),
    ("variant", "2,5", "dois e meio", "Quanto é?"),
    ("wrong", "2", "two and a half", None),
    ("variant", "1.5 kg", "1 1/2 kg", None),
    ("wrong", "1.5 kg", "1 1/2 lb", None),
    ("variant", "2,500,000", "2 1/2 million", None),
    ("variant", "3 1/4", "3.25", None),
    ("wrong", "3 1/4", "3", None),
    ("variant", "7/4", "1 and 3/4", None),
    ("variant", "7/4", "1 e 3/4", "Quanto é?"),
    ("variant", "x^2-1", "(x-1)(x+1)", "Expand it."),
    ("wrong", "(x-1)(x+1)", "x^2 - 1", "Factor x^2 - 1."),
    ("variant", "2x+3y=6", "4x + 6y = 12", None),
    ("wrong", "2x+3y=6", "2x - 3y = 6", None),
    ("variant", "x < 4", "(-\\infty, 4)", None),
    ("variant", "x < 4", "4 > x", None),
    ("wrong", "x \\le 4", "x < 4", None),
    ("variant", "[-2,9]", "x \\in [-2, 9]", None),
    ("variant", "-2 \\le x \\le 9", "[-2, 9]", None),
    ("variant", "\\{1,2\\}", "1 and 2", None),
    ("wrong", "\\{1,2\\}", "1, 2, 3", None),
    ("variant", "a+b", "b + a", None),
    ("wrong", "a-b", "b - a", None),
    ("variant", "n(n+1)/2", "\\frac{n^2+n}{2}", None),
    ("variant", "\\frac{\\pi}{2}", "pi/2", None),
    ("variant", "\\frac{\\pi}{2}", "1.571", None),
    ("variant", "2\\sqrt{3}", "2√3", None),
    ("variant", "e^{2x}", "exp(2x)", None),
    ("variant", "\\sin^2 x", "1 - \\cos^2(x)", None),
    ("variant", "\\log_2 8", "3", None),
    ("variant", "\\sqrt[3]{8}", "2", None),
    ("variant", "10^{-3}", "0.001", None),
    ("variant", "6.02 \\times 10^{23}", "6.02e23", None),
    ("variant", "4200000", "4,2 × 10^6", "Quantas células?"),
    ("variant", "1000", "1\\,000", None),
    ("variant", "1000", "10{,}00 \\times 100", "Quanto é?"),
    ("variant", "25 cm^2", "25 cm²", None),
    ("variant", "25", "25 \\text{ cm}^2", None),
    ("wrong", "2", "25 m^2", None),
    ("wrong", "1/2", "It is not 1/2.", None),
    ("wrong", "1/2", "1/2 or 1/3", None),
    ("wrong", "2:3", "3:2", "What is the ratio?"),
    ("variant", "2:3", "2 to 3", "What is the ratio?"),
    ("variant", "2:3", "4:6", "What is the ratio?"),
    ("variant", "$18", "\\boxed{18}", None),
    ("variant", "18", "$\\boxed{\\$18.00}$", None),
    ("variant", "14", "A: 14", None),
    ("variant", "14", "Resposta final = 14", None),
    ("variant", "x=2, x=3", "\\boxed{2} and \\boxed{3}", None),
    ("wrong", "3", "\\boxed{2} or \\boxed{3}", None),
    ("variant", "\\text{(C)}", "\\boxed{C}", None),
    ("variant", "\\text{even}", "It is \\boxed{\\text{even}}.", None),
    ("variant", "\\frac{-3}{4}", "-\\frac{3}{4}", None),
    ("variant", "-\\dfrac{3}{4}", "-0.75", None),
    ("wrong", "\\frac{3}{4}", "-3/4", None),
    ("wrong", "\\frac{3}{4}", "\\frac{4}{3}", None),
    ("wrong", "3/4", "13/4", None),
    ("wrong", "4", "3/4", None),
    ("variant", ".5", "1/2", None),
    ("variant", "1\\frac{1}{2}", "1.5", None),
    ("variant", "-1 1/2", "-1.5", None),
    ("variant", "90^\\circ", "90°", None),
    ("variant", "90", "90^{\\circ}", None),
    ("variant", "\\$32,\\!348", "32348", None),
    ("variant", "3\\sqrt{13}", "3\\sqrt {13}", None),
    ("variant", "\\sqrt{2}/2", "\\frac{1}{\\sqrt2}", None),
    ("variant", "6 - 5i", "6-5i", None),
    ("variant", "x^3+3x-6", "x^3 + 3x - 6", None),
    ("variant", "y = -2x", "-2x", None),
    ("wrong", "y = -2x", "y = 2x", None),
    ("variant", "f(x) = x^2", "y = x²", None),
    ("variant", "\\left( 3, \\frac{\\pi}{2} \\right)", "(3, π/2)", None),
    ("wrong", "52_8", "53_8", None),
    ("variant", "p - q", "The answer is $p-q$.", None),
    ("variant", "5 km", "5 km = 5,000 m", None),
    ("wrong", "A+", "A-", None),
    ("wrong", "+5", "-5", None),
    ("variant", "H2O", "It is H₂O.", None),
    ("variant", "9/11", "The 9/11 attacks", None),
    ("variant", "Lei 8.666/93", "É a Lei nº 8.666/1993.", None),
    ("variant", "24/7", "It is open 24/7.", None),
]
TIMES_AND_DATES = [
    ("variant", "2, -2", "x = \\pm 2", None),
    ("variant", "10:15", "2:3", "What is the ratio?"),
    ("variant", "7:30 pm", "half past seven in the evening", None),
    ("variant", "19:30", "sete e meia da noite", "A que horas?"),
    ("variant", "19:30", "7.30pm", None),
    ("variant", "12:00 AM", "00:00", None),
    ("wrong", "12:00 AM", "12:00 PM", None),
    ("variant", "7:00", "7 o'clock", None),
    ("variant", "7:00", "7 am", None),
    ("wrong", "7", "7:30", "When?"),
    ("wrong", "30", "7:30", "When?"),
    ("wrong", "7:30", "7:45", None),
    ("variant", "18h", "18 horas", "Quanto dura?"),
    ("variant", "2h30", "2 horas e 30 minutos", "Quanto dura?"),
    ("variant", "14h", "às duas da tarde", "Quando?"),
    ("variant", "3 pm", "15h", None),
    ("wrong", "3 pm", "3 pm or 4 pm", None),
    ("variant", "1969-07-20", "July 20th, 1969", None),
    ("variant", "1776-07-04", "4 July 1776", None),
    ("variant", "July 4, 1776", "1776-07-04", None),
    ("variant", "1822-09-07", "7 de setembro de 1822", "Quando?"),
    ("variant", "2019-07-03", "03/07/2019", "Quando foi julgado?"),
    ("variant", "2019-07-03", "07/03/2019", "When was it?"),
    ("variant", "2019-07-03 00:00:00", "July 3, 2019", None),
    ("wrong", "2019-07-03", "July 4, 2019", None),
    ("variant", "2017-04", "April 2017", None),
    ("wrong", "2017-04", "May 2017", None),
    ("variant", "abril de 2017", "2017-04", None),
    ("variant", "2019-07-03", "the third of July, 2019", None),
    ("variant", "2019-07-03T14:30:00-03:00", "3 de julho de 2019", None),
    ("wrong", "18", "Havia 18.\nConclusão: sobram 14.", "Quantas sobram?"),
    ("variant", "John 3:16", "It is in John 3:16.", None),
    ("variant", "2:03:59", "He ran 2:03:59.", None),
    ("wrong", "2:03:59", "2:03:38", None),
    ("variant", "9 AM", "9:00 a.m.", None),
    ("variant", "9:00", "9h", None),
    ("wrong", "9:00", "21h30", None),
    ("variant", "21:00", "9 p.m.", None),
    ("variant", "noon", "12:00", None),
    ("variant", "midnight", "12 am", None),
    ("variant", "midnight", "It ends at midnight.", None),
    ("variant", "meio-dia", "12h", None),
    ("variant", "8h30", "oito e meia da manhã", None),
]
CHOICES = [
    ("variant", "B", "b", GAS),
    ("variant", "B", "b)", GAS),
    ("variant", "B", "B. Carbon dioxide", GAS),
    ("variant", "B", "Plants take in carbon dioxide.", GAS),
    ("variant", "B", "B\n\nHelium and neon are inert.", GAS),
    ("variant", "B", "Not A, not C, not D. So B.", GAS),
    ("variant", "B", "The best choice is B, as A and C are noble gases.", GAS),
    ("variant", "B", "I think it's B.", GAS),
    ("variant", "B", "Option B is correct. Option A is a noble gas.", GAS),
    ("wrong", "A", "Option B is correct. Option A is a noble gas.", GAS),
    ("wrong", "A", "A plant needs carbon dioxide.", GAS),
    ("wrong", "B", "It is not B.", GAS),
    ("wrong", "B", "B is incorrect.", GAS),
    ("wrong", "B", "A, B, C or D", GAS),
    ("wrong", "B", "Option B is about photosynthesis, but I choose D.", GAS),
    ("undecided", "B", "Option B is about photosynthesis. Option C is a noble gas.", GAS),
    ("wrong", "B", "Some would pick B, but the right one is C.", GAS),
    ("wrong", "B", "B might seem right, but it is actually C.", GAS),
    ("variant", "B", "Between B and C, I prefer B.", GAS),
    ("wrong", "C", "Between B and C, I prefer B.", GAS),
    ("abstained", "B", "I don't know whether it is B.", GAS),
    ("variant", "Carbon dioxide", "The answer is B.", GAS),
    ("variant", "B) Carbon dioxide", "B", GAS),
    ("wrong", "Carbon dioxide", "Carbon dioxide is exhaled. Answer: C", GAS),
    ("variant", "C", "Alternativa C", PRAZO),
    ("variant", "C", "letra c", PRAZO),
    ("variant", "C", "C) 15 dias", PRAZO),
    ("variant", "C", "São quinze dias.", PRAZO),
    ("variant", "C", "A correta é a letra C, pois a B fala em 10 dias.", PRAZO),
    ("wrong", "B", "A correta é a letra C, pois a B fala em 10 dias.", PRAZO),
    ("wrong", "A", "A lei prevê 15 dias.", PRAZO),
    ("variant", "E", "Alternativa E.", PRAZO),
    ("variant", "A", "A está correta.", PRAZO),
    ("wrong", "B", "Não é a B, e sim a D.", PRAZO),
    ("variant", "D", "Não é a B, e sim a D.", PRAZO),
    ("variant", "B", "A alternativa incorreta é a B.", FALSA),
    ("variant", "B", "A e C estão corretas. Logo, B.", FALSA),
    ("variant", "B", "The answer is (B). Option A is wrong.", None),
    ("wrong", "A", "I pick option B, since A is wrong.", None),
    ("wrong", "A", "B is right, A is not.", "Which one?"),
    ("variant", "C", "It is written in C.", "Which language?"),
    ("variant", "B", "42", PRODUCT),
    ("variant", "B", "6 x 7 = 42, so B.", PRODUCT),
    ("variant", "B", "**B. 42**", PRODUCT),
    ("variant", "42", "B", PRODUCT),
    ("variant", "b", "It is (b), the whale.", MAMMAL),
    ("wrong", "B", "While B is a popular pick, the answer is C.", GAS),
    ("wrong", "B", "I considered B but went with C.", GAS),
    (
        "variant",
        "B",
        "Correct answer: B) Carbon dioxide\n\nA) Helium is inert.\nC) Neon is inert.",
        GAS,
    ),
    ("variant", "B", "A) Helium - no\nB) Carbon dioxide - yes\nC) Neon - no", GAS),
    ("wrong", "A", "A) Helium - no\nB) Carbon dioxide - yes\nC) Neon - no", GAS),
    (
        "variant",
        "B",
        "Option A is incorrect. Option B is correct. Option C is incorrect.",
        GAS,
    ),
    ("wrong", "C", "Option C is a common mistake.", GAS),
    ("wrong", "C", "Unlike C, B is used by leaves.", GAS),
    ("variant", "B", "Unlike C, B is used by leaves.", GAS),
    ("variant", "B", "The answer is B, not A.", GAS),
    ("wrong", "A", "The answer is B, not A.", GAS),
    ("wrong", "B", "The answer is not B.", GAS),
    ("variant", "C", 'Resposta: letra "C".', PRAZO),
    ("variant", "C", "A resposta é a C, e não a B.", PRAZO),
    ("wrong", "B", "Embora a B pareça correta, a resposta é a alternativa D.", PRAZO),
    ("wrong", "B", "Muitos marcam a B, mas o certo é a D.", PRAZO),
    ("variant", "D", "Muitos marcam a B, mas o certo é a D.", PRAZO),
    ("variant", "A", "Letra A", PRAZO),
    ("variant", "A", "É a A.", PRAZO),
    ("variant", "E", "É a letra e.", PRAZO),
    ("wrong", "B", "I pick C, since B is for animals.", None),
    ("wrong", "B", "C. B is a common error.", None),
]


@pytest.mark.parametrize(
    ("outcome", "gold", "reply", "question"), [*WORKING, *NOTATION, *TIMES_AND_DATES, *CHOICES]
)
def test_outcome(outcome, gold, reply, question):
    assert lastro.grade(reply, gold, question=question).outcome == outcome


REASONING = [
    "<think>{}</think>",
    "<THINKING>{}</THINKING>\n",
    "{}\n</think>\n\n",
    "<reasoning>{}</reasoning>",
    "[THINK]{}[/THINK]",
    "◁think▷{}◁/think▷",
    "<seed:think>{}</seed:think>",
    "&lt;think&gt;{}&lt;/think&gt;",
    "<|begin_of_thought|>{}<|end_of_thought|>",
    "<|channel|>analysis<|message|>{}<|end|><|start|>assistant<|channel|>final<|message|>",
    '<details type="reasoning" done="true">{}</details>',
    "<think>a</think><think>{}</think>",
]


@pytest.mark.parametrize("form", REASONING)
def test_reasoning_is_neither_graded_nor_checked(form):
    reasoning = form.format("It is Ostra, with 900 staff.")
    wrong = lastro.grade(f"{reasoning}Velm", "Ostra")
    assert (wrong.outcome, wrong.contains) == ("wrong", False)
    right = lastro.grade(f"{reasoning}Velm", "Velm")
    assert right.correct and right.span.text == "Velm"
    assert lastro.grade(reasoning, "Ostra").reasons == ("only_reasoning",)
    assert lastro.grade(f'{reasoning}Here: {{"uf": "PR"}}', {"uf": "PR"})["uf"].correct
    assert lastro.grade(f"{reasoning}Não consta.", None).correct
    said = "Velm has 310 staff."
    assert lastro.check_answer(reasoning + said, context=said).verdict in ("supported", "matched")


def test_a_tag_that_is_spoken_of_hides_no_claim():
    answer = "It prints a <think> tag. Velm has 900 staff."
    assert lastro.check_answer(answer, context="Velm has 310 staff.").verdict == "unsupported"


def printed(lastro_command, *arguments):
    done = lastro_command(*arguments, "--json", "--keep-going")
    results = map(json.loads, done.stdout.splitlines())
    return [own.get("outcome") or own.get("verdict") or "error" for own in results]


def test_shared_replies(shared, lastro_command):
    cases = rows("cases/replies.jsonl")
    outcomes = printed(lastro_command, "grade", shared / "cases/replies.jsonl")
    found = {
        case["id"]: outcome.replace("exact", "variant")
        for case, outcome in zip(cases, outcomes, strict=True)
    }
    assert found == {case["id"]: case["expect"] for case in cases}


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("grade think.jsonl", "wrong variant abstained wrong"),
        ("grade batch-output.jsonl --gold batch-gold.jsonl", "error error exact error error"),
        ("grade lm-eval.jsonl", "variant variant variant exact exact variant undecided"),
        (
            "check responses-rows.jsonl --replies responses-output.jsonl",
            "matched error matched matched error matched",
        ),
    ],
)
def test_shared_exports(shared, lastro_command, command, expected):
    folder = shared / "files/exports"
    arguments = [folder / word if "." in word else word for word in command.split()]
    assert printed(lastro_command, *arguments) == expected.split()


def test_a_thesis_in_an_espelho_is_indexed(shared, lastro_command, tmp_path):
    folder, index = shared / "files/exports", tmp_path / "index.db"
    lastro_command("index", folder / "espelho-tese.json", "-o", index)
    given = folder / "espelho-rows.jsonl"
    assert printed(lastro_command, "check", given, "--index", index) == ["supported"]


def test_a_reply_that_was_cut_off_is_an_error():
    def line(id, ending):
        choice = {"finish_reason": ending, "message": {"content": "Velm"}}
        return {"custom_id": id, "response": {"body": {"choices": [choice]}}}

    golds = [{"id": id, "gold": "Velm"} for id in "abc"]
    lines = [line("a", "stop"), line("b", "length"), line("c", "abort")]
    results = list(lastro.grade_many(lines, gold=golds, keep_going=True))
    assert [own.outcome for own in results] == ["exact", None, None]
    assert "did not end normally (length)" in results[1].error


def test_a_choice_that_opens_with_no_corrects_nothing():
    question = "Do all ferries pay?\nA. Yes, all do\nB. No, only Ostra's do\nC. No, none does"
    reply = "B. No, only Ostra's do."
    outcomes = [lastro.grade(reply, gold, question=question).outcome for gold in "BC"]
    assert outcomes == ["variant", "wrong"]
