from tests.grading.fields.tables import cases, outcome_test

REFERENCES = [
    *cases(
        "processo",
        "REsp 1.234.567/PR",
        variant=["RESP 1234567-PR", "REsp 1.234.567", "REsp 1.234.567/PR (2010/0209115-0)"],
        partial=["1234567", "1.234.567/PR"],
        wrong=[
            "REsp 1.234.567/PA",
            "AREsp 1.234.567/PR",
            "AgInt no REsp 1.234.567/PR",
            "1234576",
            "1.234.567/SP",
            "REsp 1.234.567/PR ou REsp 1.234.568/PR",
            "não é o REsp 1.234.567/PR",
            "Recurso Especial",
        ],
        abstained=["", None, "N/A", "Não foi possível identificar o número."],
    ),
    *cases(
        "processo",
        "AgInt no REsp 765.432",
        variant=["AIRESP 765432"],
        partial=["REsp 765.432", "REsp 765.432/SP"],
    ),
    *cases(
        "processo",
        "1234567",
        variant=["REsp 1.234.567/PR", "1.234.567", 1234567.0],
        wrong=["REsp 1.234.568"],
    ),
    *cases(
        "x",
        "0000123-45.2019.8.26.0100",
        variant=[
            "00001234520198260100",
            "123-45.2019.8.26.0100",
            "Processo nº 0000123-45.2019.8.26.0100",
        ],
        wrong=["0000123-45.2019.8.26.0101", "0000123"],
    ),
    *cases(
        "acordao",
        "2401-000.556",
        variant=["Ac. 2401-00556", "2401000556"],
        wrong=["2402-000.556", "556"],
    ),
    *cases(
        "cnpj",
        "12.345.678/0001-90",
        variant=["12345678000190", "CNPJ 12.345.678/0001-90"],
        wrong=["12.345.678/0002-90", "90"],
    ),
    *cases("invoice", "12/345", wrong=["123/45"]),
    *cases("invoice", "NF-2041", variant=["nf-2041", "NF2041"], wrong=["NF-2014", "NE-2041"]),
    *cases("tema", 779, variant=["Tema 779/STJ", "Tema Repetitivo nº 779"], wrong=["Tema 797"]),
    *cases(
        "sumula",
        "Súmula 7/STJ",
        variant=["Enunciado 7 da Súmula do STJ"],
        partial=["Súmula 7", "7"],
        wrong=["Súmula 7/STF", "Tema 7/STJ"],
    ),
    *cases(
        "dispositivo",
        "art. 173, I, do CTN",
        variant=["inciso I do artigo 173 do Código Tributário Nacional"],
        partial=["art. 173 do CTN", "CTN", "art. 173, I"],
        wrong=["art. 173, II, do CTN", "art. 173, I, do CPC", "arts. 150 e 173, I, do CTN"],
    ),
    *cases(
        "norma",
        "art. 3º, II, da Lei 10.833/2003",
        variant=["art. 3º, II, da Lei nº 10.833"],
        wrong=["art. 3º, II, da Lei 10.637/2002"],
    ),
    *cases("norma", "art. 150, § 4º", partial=["art. 150 do CTN"]),
    *cases(
        "classe",
        "REsp",
        variant=["Recurso Especial"],
        wrong=["Agravo em Recurso Especial", "AREsp"],
    ),
    *cases("classe", "MS", variant=["Mandado de Segurança"], wrong=["Mato Grosso do Sul"]),
]

ATTRIBUTIONS = [
    *cases(
        "relator",
        "Regina Helena Costa",
        variant=[
            "Ministra REGINA HELENA COSTA (1157)",
            "Regina H. Costa",
            "Costa",
            "COSTA, Regina Helena",
            "A relatora foi a Ministra Regina Helena Costa",
        ],
        partial=["Regina", "Regina Helena"],
        wrong=[
            "Regina Helena Costa e Gurgel de Faria",
            "Gurgel ou Costa",
            "Regina Duarte",
            "não foi Regina Helena Costa",
        ],
    ),
    *cases(
        "relator",
        "Marco Aurélio Bellizze",
        partial=["Marco Aurélio"],
        wrong=["Marco Aurélio Buzzi"],
    ),
    *cases("relator", "Napoleão Nunes Maia Filho", wrong=["Napoleão Nunes Maia Neto", "Filho"]),
    *cases(
        "relator",
        "Paulo Costa e Silva",
        variant=["Min. Costa e Silva"],
        wrong=["Paula Costa e Silva"],
    ),
    *cases(
        "x", "Ministro Og Fernandes", variant=["OG FERNANDES"], undecided=["Og Fernandes Júnior"]
    ),
    *cases(
        "orgao",
        "Terceira Turma",
        variant=["T3 - TERCEIRA TURMA", "3ª Turma do STJ", "3a turma"],
        wrong=["Terceira Seção", "13ª Turma", "Terceira Turma ou Quarta Turma"],
    ),
    *cases("orgao", "1ª Turma do STF", wrong=["1ª Turma do STJ"]),
    *cases(
        "turma",
        "2ª Turma Ordinária da 4ª Câmara da 3ª Seção",
        variant=["02ª TO-04ªCAMARA-03ªSEÇÃO-CARF-MF-DF"],
        partial=["3ª Seção"],
    ),
    *cases(
        "orgao",
        "3ª Turma Recursal de Curitiba",
        wrong=["3ª Turma Recursal de Londrina"],
        partial=["3ª Turma Recursal"],
    ),
    *cases(
        "tribunal",
        "STJ",
        variant=["Superior Tribunal de Justiça"],
        wrong=["STF", "Supremo Tribunal Federal"],
    ),
    *cases("uf", "MT", variant=["Mato Grosso", "mt"], wrong=["Mato Grosso do Sul", "MT ou MS"]),
    *cases("uf", "Pará", variant=["PA", "Para"], wrong=["Paraná", "Paraíba"]),
    *cases("uf", "PR", variant=["Curitiba/PR"], wrong=["SC/PR"]),
    *cases("cidade", "São Paulo", variant=["Sao Paulo"], wrong=["Santos"]),
]

RULINGS = [
    *cases(
        "resultado",
        "negado provimento",
        variant=[
            "improvido",
            "não provido",
            "Negou-se provimento ao recurso, por unanimidade.",
            "conhecido e desprovido",
            "Recurso Voluntário Negado",
            "NAO_PROVIDO",
            "negou o provimento",
            "não deu provimento",
            "denied",
        ],
        partial=["conhecido"],
        wrong=[
            "provido",
            "deu provimento",
            "provido em parte",
            "não conhecido",
            "prejudicado",
            "negado seguimento",
            "provido ou desprovido",
        ],
        undecided=["improcedente", "a Fazenda venceu"],
    ),
    *cases(
        "resultado",
        "parcialmente provido",
        variant=[
            "dar parcial provimento",
            "provido, em parte",
            "provimento parcial",
            "deram-lhe, em parte, provimento",
        ],
        wrong=["provido", "desprovido", "parcialmente conhecido e provido"],
    ),
    *cases(
        "x",
        "não conhecido",
        variant=["não conhecer do recurso", "agravo conhecido para não conhecer do recurso"],
        wrong=["conhecido", "desprovido"],
    ),
    *cases(
        "resultado",
        "provido",
        variant=[
            "rejeitar a preliminar e, no mérito, dar provimento para julgar improcedente o pedido"
        ],
    ),
    *cases(
        "resultado",
        "conhecer em parte do recurso e, nessa parte, negar-lhe provimento",
        variant=["parcialmente conhecido e desprovido", "desprovido"],
        wrong=["parcialmente provido"],
    ),
    *cases("resultado", "recurso da Fazenda provido", wrong=["recurso do contribuinte provido"]),
    *cases("resultado", "provido", undecided=["o recorrente pede provimento"]),
    *cases("resultado", "provido por maioria", wrong=["provido por unanimidade"]),
    *cases(
        "resultado",
        "procedente em parte",
        variant=["parcialmente procedente"],
        wrong=["procedente", "improcedente"],
    ),
    *cases(
        "resultado",
        "recurso de ofício negado; voluntário provido",
        partial=["provido"],
        undecided=["de ofício provido; voluntário negado"],
    ),
]

test_outcome = outcome_test(REFERENCES, ATTRIBUTIONS, RULINGS)
