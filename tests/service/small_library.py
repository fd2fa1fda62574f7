"""A fictional library of súmulas, temas, a decision and a statute."""

import json
from itertools import product

from lastro.corpus.building import RecordReader, add_records
from lastro.corpus.tables import Columns
from tests.fictional import DECISIONS

_THINGS = ["balsa", "farol", "cais", "draga", "boia", "eclusa", "estaleiro", "rebocador"]
_DUTIES = ["vistoria", "pintura", "seguro", "registro", "limpeza"]
FILLERS = [f"Exige-se {duty} de {thing}." for thing, duty in product(_THINGS, _DUTIES)]
TOLL = "Não incide pedágio fluvial sobre canoa artesanal de pescador ribeirinho."
CREW = "O armador responde pelo salário atrasado da tripulação embarcada."
PILOT = "O prático cobra honorário dobrado em manobra noturna."
QUESTION = "Saber se o afretador responde pelo salário."
LAW = "Lei 9.990/2029"
BELL = "§ 201 O sino de bordo toca durante o nevoeiro."
ARTICLES = {
    "1": "Art. 1º O pedido de restituição do pedágio fluvial prescreve em cinco anos.",
    "2": "Art. 2º São isentos do pedágio:\n\nI - o bote salva-vidas;\n\nI - o bote de resgate;"
    " (Redação dada pela Lei nº 9.991, de 2030)\n\nII - o navio hospital;\n\n"
    "III - (Revogado pela Lei nº 9.991, de 2030)",
    "3": "Art. 3º (Revogado pela Lei nº 9.991, de 2030)",
    "4": "\n\n".join(
        ["Art. 4º São deveres.", *(f"§ {n} {own}" for n, own in enumerate(FILLERS * 5, 1)), BELL]
    ),
    "5": "Art. 5º O sino da capela do porto é tombado.",
    **{str(n): f"Art. {n}º {' '.join(FILLERS * 5)}" for n in range(6, 10)},
}


def add_table(index, name, rows):
    table = index.with_name(name)
    table.write_text("\n".join(map(json.dumps, rows)))
    add_records(index, RecordReader([table], Columns({})))


def build_library(index):
    sumulas = [{"numero": n, "enunciado": own} for n, own in enumerate([*FILLERS, TOLL], 1)]
    sumulas.append({"numero": 42, "enunciado": PILOT, "status": "cancelada"})
    temas = [
        {"numero": 1, "teseFirmada": CREW, "questao": QUESTION, "processo": "REsp 9000001/PR"},
        {"numero": 2, "teseFirmada": "", "questao": "Saber se cabe multa.", "situacao": "Afetado"},
    ]
    add_table(index, "stj-sumulas.jsonl", sumulas)
    add_table(index, "stj-temas.jsonl", temas)
    add_table(index, "stf-sumulas.jsonl", [{"numero": 41, "enunciado": "O pedágio é da União."}])
    add_table(index, "acordaos.jsonl", DECISIONS[:1])
    articles = [{"norma": LAW, "artigo": n, "texto": own} for n, own in ARTICLES.items()]
    add_table(index, "articles.jsonl", articles)
    return index
