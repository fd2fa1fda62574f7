import pytest

from lastro.grading.answers import ShortAnswer, grade_answer, grade_answers

WHO = "Who did it?"
QUEM = "Quem foi?"
CAPITAL = "What is the capital of Kenya?"

# gold, answer, a reason, question
VARIANTS = [
    ("43153", "22 February 2018", "format", None),
    ("Hepatitis B", "He was hepatitis B positive.", "in_sentence", None),
    ("NASA", "NASA1.", "in_sentence", None),
    ("CSLL", "Contribuição Social sobre o Lucro Líquido", "alias", None),
    ("recurso especial", "REsp", "abbreviation", None),
    ("O-", "O negative", "punctuation", None),
    ("A+", "She got an A+.", "in_sentence", None),
    ("of", 'The word is "of."', "in_sentence", None),
    ("1ª Vara Cível", "Primeira Vara Cível", "format", None),
    ("7 de setembro de 1822", "sete de setembro de mil oitocentos e vinte e dois", "format", None),
    ("20 July 1969", "the twentieth of July, nineteen sixty-nine", "format", None),
    ("desprovido", "Negou-se provimento ao recurso.", "wording", None),
    ("Paraná", "PR", "abbreviation", "Qual estado?"),
    ("Nairobi", "Near Nairobi.", "in_sentence", "Where is the park?"),
    ("Goya", "Не уверен, но думаю, что Гойя.", "hedged", WHO),
    ("Nairobi", "NAIROBI", "case", None),
    ("Goiânia", "Goiania", "accents", None),
    ("Nairobi", "Nairobi.", "punctuation", None),
    ("Nairobi", "Kenya's capital is **Nairobi** [1].", "in_sentence", CAPITAL),
    ("Nairobi", "It isn't Mombasa, it's Nairobi.", "in_sentence", CAPITAL),
    ("Nairobi", "Nairobi, not Mombasa", "in_sentence", CAPITAL),
    ("Nairobi", "Many think it is Mombasa, but it is Nairobi.", "in_sentence", CAPITAL),
    ("Nairobi", "I can't be sure, but probably Nairobi.", "hedged", CAPITAL),
    ("Nairobi", "Nairobi, Kenya", "in_sentence", CAPITAL),
    ("Recife", "Não tenho certeza, mas acho que é Recife.", "hedged", None),
    ("Brasil", "Fica no Brasil.", "in_sentence", None),
    ("Recife", "Não é Olinda, e sim Recife.", "in_sentence", None),
    ("sodium chloride", "Sodium chloride, or table salt.", "in_sentence", None),
    ("Pyotr Tchaikovsky", "Piotr Chaikovski", "spelling", WHO),
    ("colour", "color", "spelling", None),
    ("Luís de Camões", "Luiz de Camoes", "spelling", QUEM),
    ("Tomatoes", "a tomato", "inflection", None),
    ("Marie Curie", "Curie", "surname", WHO),
    ("Marie Curie", "Madame Curie", "surname", WHO),
    ("Marie Curie", "Curie, Marie", "word_order", WHO),
    ("Marie Curie", "M. Curie", "name_form", WHO),
    ("Sir Isaac Newton", "Isaac Newton", "name_form", WHO),
    ("John Fitzgerald Kennedy", "John F. Kennedy", "name_form", WHO),
    ("John Fitzgerald Kennedy", "JFK", "abbreviation", WHO),
    ("John Ronald Reuel Tolkien", "J.R.R. Tolkien", "name_form", WHO),
    ("J. K. Rowling", "JK Rowling", "punctuation", WHO),
    ("William Clinton", "Bill Clinton", "name_form", WHO),
    ("Ludwig van Beethoven", "Beethoven", "surname", WHO),
    ("Ministra Cármen Lúcia", "Min. Carmen Lucia", "name_form", QUEM),
    ("Joaquim Maria Machado de Assis", "Machado de Assis", "name_form", QUEM),
    ("Mount Kilimanjaro", "Kilimanjaro", "wording", None),
    ("Rio Tietê", "o Tietê", "wording", None),
    ("salt and pepper", "pepper and salt", "word_order", None),
    ("United States", "the U.S.", "alias", None),
    ("Germany", "Alemanha", "language", None),
    ("12", "twelve", "format", None),
    ("12", "XII", "format", None),
    ("12", "doze", "format", "Quantos são?"),
    ("2", "dois", "format", None),
    ("1", "um", "format", "Quantos são?"),
    ("12", "١٢", "script", None),
    ("12", "बारह", "script", None),
    ("500000", "5 लाख", "script", None),
    ("21st", "twenty-first", "format", None),
    ("18", "18 years", "format", "How old was she?"),
    ("12 seasons", "12", "wording", None),
    ("3.14", "3.14159", "more_specific", None),
    ("-5", "minus five", "format", None),
    ("50%", "fifty percent", "format", None),
    ("R$ 2,5 milhões", "R$ 2.500.000,00", "format", None),
    ("Louis XIV", "Louis the 14th", "format", WHO),
    ("Dom Pedro II", "D. Pedro Segundo", "format", QUEM),
    ("século XIX", "século 19", "format", None),
    ("World War II", "the Second World War", "format", None),
    ("1822", "7 de setembro de 1822", "more_specific", None),
    ("7 de setembro de 1822", "07/09/1822", "format", "Quando foi a independência?"),
    ("March 3, 2001", "2001-03-03", "format", None),
    ("Nairobi", "नैरोबी", "script", CAPITAL),
    ("Nairobi", "केन्या की राजधानी नैरोबी है।", "script", CAPITAL),
    ("Albert Einstein", "अल्बर्ट आइंस्टीन", "script", WHO),
    ("Albert Einstein", "Альберт Эйнштейн", "script", WHO),
    ("Charles Darwin", "डार्विन", "surname", WHO),
    ("New York", "न्यूयॉर्क", "script", None),
    ("Berlin", "برلين", "script", None),
    ("Toronto", "Τορόντο", "script", None),
    ("1960s", "in 1964", "more_specific", None),
    ("1870–71", "in 1870-1871", "format", None),
    ("Lima, Peru", "Lima", "wording", None),
    ("the French chemist Louis Pasteur", "Louis Pasteur", "wording", WHO),
    ("bacterium", "bacteria", "inflection", None),
    ("hawks", "They are called hawks or harriers.", "in_sentence", None),
    ("1984", "nineteen eighty-four", "format", None),
    ("3 May 1970", "3 मई 1970", "script", None),
    ("H2O", "H₂O", "format", None),
    ("Muhammad Yunus", "Mohammed Yunus", "spelling", WHO),
    ("Oscar Niemeyer", "Niemeyer", "surname", "Which architect drew it?"),
    ("Philip II of Spain", "Philip II", "wording", WHO),
    ("6,400 km", "6,371 km", "more_specific", "What is the Earth's approximate radius?"),
    ("400 metres", "the 400m", "format", None),
    ("Austin, Texas", "Austin", "wording", "Where is it?"),
    ("May 3, 1970", "Born onMay 3, 19701.", "in_sentence", None),
    ("London", "ロンドン", "script", None),
    ("London", "런던", "script", None),
    ("Москва", "Moskva", "script", None),
    ("yes", "Yes, it does.", "in_sentence", None),
    ("Não", "Não, não cabe.", "in_sentence", None),
    ("Unknown", "The film is Unknown.", "in_sentence", None),
    ("I Don't Know", "The song is “I Don't Know”.", "in_sentence", "Which song opens the album?"),
]
WRONG = [
    ("Nairobi", "Mombasa", "different", CAPITAL),
    ("Slovakia", "Slovenia", "near_neighbour", None),
    ("Gambia", "Zambia", "near_neighbour", None),
    ("Iceland", "Ireland", "near_neighbour", None),
    ("Colombia", "Columbia", "near_neighbour", None),
    ("Claude Monet", "Manet", "different", WHO),
    ("nitrate", "nitrite", "near_neighbour", None),
    ("absorption", "adsorption", "near_neighbour", None),
    ("Mexico", "New Mexico", "near_neighbour", None),
    ("Guinea", "Guinea-Bissau", "near_neighbour", None),
    ("Virginia", "West Virginia", "near_neighbour", None),
    ("Mato Grosso", "Mato Grosso do Sul", "near_neighbour", None),
    ("Rio Grande do Sul", "Rio Grande do Norte", "near_neighbour", None),
    ("South Korea", "North Korea", "near_neighbour", None),
    ("Lake Victoria", "Victoria Falls", "near_neighbour", None),
    ("Primeira Seção", "Primeira Turma", "near_neighbour", None),
    ("Marie Curie", "Pierre Curie", "near_neighbour", WHO),
    ("Marie Curie", "Marie Antoinette", "near_neighbour", WHO),
    ("George H. W. Bush", "George W. Bush", "near_neighbour", WHO),
    ("Ken Griffey Jr.", "Ken Griffey Sr.", "near_neighbour", WHO),
    ("Louis XIV", "Louis XVI", "near_neighbour", WHO),
    ("Louis XIV", "Louis XV had 14 children.", "different", WHO),
    ("Dom Pedro I", "Dom Pedro II", "near_neighbour", QUEM),
    ("World War I", "World War II", "near_neighbour", None),
    ("Rocky", "Rocky II", "near_neighbour", None),
    ("Vitamin A", "Vitamin C is a vitamin.", "near_neighbour", None),
    ("3 May 1970", "3 जून 1970", "value", None),
    ("CO2", "CO", "near_neighbour", None),
    ("Paris", "Paris Hilton", "near_neighbour", None),
    ("4", "It has 6 legs and 4 wings.", "mentioned", "How many legs has a bee?"),
    ("Philip II of Spain", "Philip II of France", "near_neighbour", WHO),
    ("Dr. No", "Dr. Who", "near_neighbour", None),
    ("no change", "a big change", "near_neighbour", None),
    ("Paris, Texas", "Paris, France", "near_neighbour", "Where is it?"),
    ("A+", "A-", "different", None),
    ("B", "B+", "different", None),
    ("B♭", "B", "different", None),
    ("O negative", "A negative", "different", None),
    ("CO", "CO2", "near_neighbour", None),
    ("1ª Vara Cível", "2ª Vara Cível", "near_neighbour", None),
    ("sodium nitrate", "sodium nitrite", "near_neighbour", None),
    ("Sodium Nitrate", "Sodium Nitrite", "near_neighbour", None),
    ("pedido deferido", "pedido diferido", "near_neighbour", None),
    ("provido", "O recurso foi provido em parte.", "different", None),
    ("20 July 1969", "July twenty-first, 1969", "value", None),
    ("dog", "cat", "different", "Which animal barks?"),
    ("cachorro", "gato", "different", "Qual é o animal que late?"),
    ("1945", "before 1945", "mentioned", None),
    ("Nairobi", "A town near Nairobi.", "mentioned", CAPITAL),
    ("Marie Curie", "Curie's daughter", "mentioned", WHO),
    ("Machado de Assis", "O irmão de Machado de Assis", "mentioned", QUEM),
    ("Nairobi", "Mombasa / Nairobi", "several_guesses", CAPITAL),
    ("Nairobi", "Nairobi and Mombasa", "several_guesses", CAPITAL),
    ("Nairobi", "Nairobi oder Mombasa", "several_guesses", CAPITAL),
    ("Nairobi", "Nairobi? No. Mombasa.", "denied", CAPITAL),
    ("Nairobi", "No es Nairobi.", "denied", CAPITAL),
    ("Nairobi", "Ce n'est pas Nairobi.", "denied", CAPITAL),
    ("Nairobi", "Es ist nicht Nairobi.", "denied", CAPITAL),
    ("3-1", "1-3", "value", None),
    ("east to west", "west to east", "near_neighbour", None),
    ("5 mg", "5 g", "unit", None),
    ("não incide ICMS", "incide ICMS", "denied", None),
    ("recurso especial", "agravo em recurso especial", "different", None),
    ("presidente", "ex-presidente", "near_neighbour", None),
    ("C", "C++", "different", None),
    ("5", "25", "value", None),
    ("5", "−5", "value", None),
    ("-5", "5", "value", None),
    ("5", "5.5", "value", None),
    ("5", "5 million", "unit", None),
    ("5", "5 लाख", "value", None),
    ("5 km", "5 miles", "unit", None),
    ("$5", "€5", "unit", None),
    ("44 BC", "44 AD", "near_neighbour", None),
    ("March 3, 2001", "March 4, 2001", "value", None),
    ("1969", "१९६८", "value", None),
    ("Nairobi", "Not Nairobi.", "denied", CAPITAL),
    ("Nairobi", "Nairobi is not the capital; Mombasa is.", "denied", CAPITAL),
    ("Nairobi", "I don't think it's Nairobi.", "denied", CAPITAL),
    ("Nairobi", "नैरोबी नहीं", "denied", CAPITAL),
    ("Recife", "Não é Recife, é Olinda.", "denied", None),
    ("Nairobi", "Mombasa, which is older than Nairobi.", "mentioned", CAPITAL),
    ("Nairobi", "Many people think it is Nairobi, but it is Mombasa.", "mentioned", CAPITAL),
    ("Nairobi", "The capital of Kenya is Mombasa. Nairobi has a park.", "mentioned", CAPITAL),
    ("Nairobi", "The capital is Mombasa, although Nairobi is larger.", "mentioned", CAPITAL),
    ("Nairobi", "Nairobi is large, but the capital is Mombasa.", "mentioned", CAPITAL),
    ("Nairobi", "Nairobi is large. The answer is Mombasa.", "different", CAPITAL),
    ("Nairobi", "Nairobi. No wait, Mombasa.", "mentioned", CAPITAL),
    ("Recife", "Muitos pensam que é Recife, mas é Olinda.", "mentioned", None),
    ("Nairobi", "Nairobi or Mombasa", "several_guesses", CAPITAL),
    ("Nairobi", "It could be Kisumu, Nairobi or Mombasa.", "several_guesses", CAPITAL),
    ("Nairobi", "The capital of Kenya is Mombasa or Nairobi.", "several_guesses", CAPITAL),
    ("Nairobi", "Kisumu, Nairobi, Mombasa, Nakuru", "several_guesses", CAPITAL),
    ("Recife", "Pode ser Recife ou Olinda.", "several_guesses", None),
    ("1969", "1968 or 1969", "several_guesses", None),
    ("5", "between 5 and 10", "several_guesses", None),
    ("Austria", "ऑस्ट्रेलिया", "different", None),
    ("Niger", "Нигерия", "near_neighbour", None),
    ("Iran", "इराक", "different", None),
    ("North Korea", "दक्षिण कोरिया", "near_neighbour", None),
    ("Charles Darwin", "चार्ल्स डिकेंस", "near_neighbour", WHO),
    ("no", "Yes, there is no doubt.", "different", None),
    ("Nairobi", "I don't know. Maybe Mombasa.", "different", CAPITAL),
    ("Nairobi", "The text doesn't say, but the capital is Mombasa.", "different", CAPITAL),
]
OTHERS = [
    ("March 3, 2001", "2001", "partial", "less_specific"),
    ("March 3, 2001", "March 3", "partial", "less_specific"),
    ("7 de setembro de 1822", "1822", "partial", "less_specific"),
    ("Marie Curie", "Marie", "partial", "less_specific"),
    ("Louis XIV", "Louis", "partial", "less_specific"),
    ("Romulus and Remus", "Remus", "partial", "part_of_set"),
    ("Nairobi", "", "abstained", "empty"),
    ("Nairobi", "Não sei.", "abstained", "declined"),
    ("Nairobi", "I don't know whether it is Nairobi.", "abstained", "declined"),
    ("Unknown", "I don't know.", "abstained", "declined"),
    ("12%", "I lack the data. Margin is usually profit over sales.", "abstained", "declined"),
    ("dog", "cachorro", "undecided", "possible_translation"),
    ("joelho", "knee", "undecided", "possible_translation"),
    ("water", "पानी", "undecided", "possible_translation"),
    ("the red planet", "o planeta que é vermelho", "undecided", "possible_translation"),
    ("water flows downhill", "The water goes to lower ground.", "undecided", "possible_paraphrase"),
]


@pytest.mark.parametrize(("gold", "answer", "reason", "question"), VARIANTS)
def test_the_same_content_is_a_variant(gold, answer, reason, question):
    grade = grade_answer(answer, [gold], question=question)
    assert (grade.outcome, reason in grade.reasons, grade.alias) == ("variant", True, gold), grade


@pytest.mark.parametrize(("gold", "answer", "reason", "question"), WRONG)
def test_other_content_is_wrong(gold, answer, reason, question):
    grade = grade_answer(answer, [gold], question=question)
    assert (grade.outcome, grade.reasons) == ("wrong", (reason,))


@pytest.mark.parametrize(("gold", "answer", "outcome", "reason"), OTHERS)
def test_the_other_outcomes(gold, answer, outcome, reason):
    grade = grade_answer(answer, [gold])
    assert (grade.outcome, grade.reasons) == (outcome, (reason,))


def test_a_grade_shows_its_proof():
    grade = grade_answer("Foi em São Luís, creio.", ["Ilha do Amor", "Sao Luis"])
    assert (grade.alias, grade.span.text, grade.span.start) == ("Sao Luis", "São Luís", 7)


def test_the_string_test_is_reported_right_or_wrong():
    assert grade_answer("Nigeria", ["Niger"]).contains
    assert not grade_answer("नैरोबी", ["Nairobi"]).contains


def test_the_stated_language_settles_a_figure():
    assert grade_answer("1.234", ["1234"], language="pt").correct
    assert not grade_answer("1.234", ["1234"], language="en").correct


def test_what_was_asked_for_may_be_said_to_be_absent():
    question = "Qual é o prazo?"
    assert (
        grade_answer("Prazo não informado.", ["5 dias"], question=question).outcome == "abstained"
    )
    assert grade_answer("Não há prazo.", ["5 dias"], question=question).outcome == "wrong"


def test_a_gold_past_the_limit_is_compared_only_whole():
    gold = " ".join(f"Sales rose {n}% in unit {n}, and costs fell." for n in range(2000))
    assert grade_answer(gold.upper(), [gold]).outcome == "variant"
    assert grade_answer(gold[100:], [gold]).outcome == "undecided"
    assert grade_answer("I don't know.", [gold]).outcome == "abstained"


def test_with_no_gold_nothing_is_decided():
    assert grade_answer("Nairobi", [" "]).reasons == ("no_gold",)


@pytest.mark.parametrize(
    ("answer", "script", "language", "switches"),
    [
        ("Nairobi", "Latin", None, (False, False)),
        ("Rio de Janeiro", "Latin", None, (False, False)),
        ("42", "Common", None, (False, False)),
        ("नैरोबी", "Devanagari", "hi", (True, True)),
        ("A capital do país é Nairóbi.", "Latin", "pt", (False, True)),
        ("Die Hauptstadt ist Nairobi.", "Latin", "de", (False, True)),
        ("La capital es Nairobi.", "Latin", "es", (False, True)),
    ],
)
def test_script_and_language_are_recorded(answer, script, language, switches):
    grade = grade_answer(answer, ["Nairobi"], question=CAPITAL)
    assert (grade.script, grade.language) == (script, language)
    assert (grade.script_switched, grade.language_switched) == switches


class Agreeable:
    def __init__(self, ruling=True):
        self.ruling, self.calls = ruling, []

    def are_translations(self, pairs):
        self.calls.append(list(pairs))
        return [self.ruling] * len(pairs)


@pytest.mark.parametrize(
    ("ruling", "outcome"), [(True, "variant"), (False, "wrong"), (None, "undecided")]
)
def test_a_judge_settles_a_possible_translation(ruling, outcome):
    assert grade_answer("पानी", ["water"], judge=Agreeable(ruling)).outcome == outcome


@pytest.mark.parametrize(
    ("gold", "answer"),
    [
        ("17 seconds", "18 секунд"),
        ("40", "चालीस"),
        ("Henry VIII", "हेनरी सप्तम"),
        ("Austria", "Австралия"),
        ("Austria", "Australia"),
        ("water", "पानी नहीं"),
        ("saturday", "domingo"),
        ("Marie Curie", "पियरे क्यूरी"),
    ],
)
def test_a_judge_never_overrules_a_figure_or_a_neighbour(gold, answer):
    assert not grade_answer(answer, [gold], judge=Agreeable()).correct


def test_a_batch_asks_the_judge_once_and_only_what_is_open():
    judge = Agreeable()
    rows = [
        ShortAnswer("पानी", ["water"]),
        ShortAnswer("water", ["water"]),
        ShortAnswer("पानी", ["water"]),
    ]
    assert [g.outcome for g in grade_answers(rows, judge=judge)] == ["variant", "exact", "variant"]
    assert judge.calls == [[("पानी", "water")]]
