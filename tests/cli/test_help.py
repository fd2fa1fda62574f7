"""Help and usage errors in Portuguese."""

import re

import pytest
import typer
from typer.testing import CliRunner

from lastro.cli.app import app
from lastro.cli.help import ROOT, SHARED, texts_of, translation
from lastro.languages import DEFAULT_LANGUAGE, LANGUAGES, table
from tests.cli.test_start import HEAVY, modules_loaded_by

PROGRAM = typer.main.get_command(app)
CONTEXT = PROGRAM.make_context("lastro", ["check"])
COMMANDS = {name: PROGRAM.get_command(CONTEXT, name) for name in PROGRAM.list_commands(CONTEXT)}
ENGLISH = {name: texts_of(own, CONTEXT) for name, own in {ROOT: PROGRAM, **COMMANDS}.items()}
OTHER_LANGUAGES = [lang for lang in LANGUAGES if lang != DEFAULT_LANGUAGE]


def run(line, **env):
    done = CliRunner().invoke(app, line.split(), env=env, prog_name="lastro")
    return done.exit_code, " ".join(done.output.split())


@pytest.mark.parametrize("lang", OTHER_LANGUAGES)
def test_every_text_is_translated_from_its_present_english(lang):
    untranslated = [
        (command, key, english)
        for command, texts in ENGLISH.items()
        for key, english in texts.items()
        if not translation(lang, command, key, english)
    ]
    assert untranslated == [], f"Add or renew these in languages/{lang}/help.toml"


@pytest.mark.parametrize("lang", OTHER_LANGUAGES)
def test_the_table_has_nothing_for_what_is_gone(lang):
    known = {**ENGLISH, SHARED: {key for texts in ENGLISH.values() for key in texts}}
    unused = [
        (command, key)
        for command, entries in table(lang, "help").items()
        if command not in ("frame", "metavars", "errors")
        for key in entries
        if key not in known.get(command, ())
    ]
    assert unused == []


def test_a_translation_is_not_given_for_other_english():
    assert translation("pt", ROOT, "--version", "Show the version.") == "Mostra a versão."
    assert translation("pt", ROOT, "--version", "Show the licence.") is None


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_is_wholly_in_portuguese_wherever_it_is_asked_for(command):
    status, page = run(f"{command} --help --lang pt")
    assert status == 0
    assert page.startswith(f"Uso: lastro {command}")
    assert not re.search(r"\b(the|Options|Arguments|Commands|required|default:|env var)", page)
    assert not set(re.findall(r"\w+", page)) & set(table("pt", "help")["metavars"])
    for line in (f"{command} --lang=pt-BR -h", f"--lang pt {command} --help"):
        assert run(line) == (0, page)
    assert run(f"{command} --help", LASTRO_LANG="pt") == (0, page)

    english = run(f"{command} --help")[1]
    assert set(re.findall(r" --[a-z]+", page)) == set(re.findall(r" --[a-z]+", english))


def test_the_frame_of_an_option_is_translated():
    page = run("questions --help --lang pt")[1]
    assert "-o, --output ARQUIVO O arquivo JSONL a gravar. [obrigatório]" in page
    assert "[variável de ambiente: LASTRO_LANG; padrão: en]" in page


@pytest.mark.parametrize(
    ("line", "variable", "opening"),
    [
        ("check --help", "", "Usage:"),
        ("check --help --lang en", "pt", "Usage:"),
        ("--lang pt check --help --lang en", "", "Usage:"),
        ("check --help", "klingon", "Usage:"),
        ("check --help --language pt", "", "Usage:"),
        ("check --help -- --lang pt", "", "Usage:"),
        ("", "pt", "Uso: lastro [OPÇÕES] COMANDO [ARGUMENTOS]... Confere"),
    ],
)
def test_which_language_wins(line, variable, opening):
    assert run(line, LASTRO_LANG=variable)[1].startswith(opening)


def test_a_language_before_the_command_is_the_commands(command):
    assert "não existe" in command("--lang", "pt", "check", "absent.txt", status=2)
    assert "no such file" in command("--lang", "pt", "check", "absent.txt", "--lang=en", status=2)
    assert '"$schema"' in command("--lang", "pt", "schema", "summary")


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("", "Falta o comando."),
        ("compair", "Não existe o comando 'compair'. Seria 'compare'?"),
        ("zzz", "Não existe o comando 'zzz'."),
        ("--zzz", "Não existe a opção --zzz."),
        ("check x --clsed", "Não existe a opção --clsed. Seria --closed?"),
        ("check", "Falta o argumento 'ENTRADA'."),
        ("run", "Falta o argumento 'cite|withhold|distract'. Escolha entre: cite, withhold,"),
        ("questions x", "Falta a opção '-o' / '--output'."),
        ("check x --index", "A opção '--index' precisa de um valor."),
        ("check x --json=1", "A opção '--json' não leva valor."),
        ("check x {FILE}", "Há argumentos a mais: {FILE}"),
        ("check x -j 0", "Valor inválido para '-j' / '--jobs': 0 está fora do intervalo"),
        ("check x -j dois", "'dois' não é um número inteiro."),
        ("check x --timeout 1,5", "'1,5' não é um número."),
        ("check x --language xx", "Valor inválido para '--language': idioma desconhecido: “xx”."),
        ("schema x", "Valor inválido para 'NOME': 'x' não é um destes: 'check-input'"),
        ("run cite --temperature 9", "de 0 a 2, ou default"),
    ],
)
def test_usage_errors_are_in_portuguese(line, error):
    status, output = run(f"--lang pt {line}")
    assert status == 2
    assert error in output.partition("Erro: ")[2]
    assert not re.search("Usage|Error|Try", output)


def test_usage_errors_stay_in_english_by_default():
    assert run("check")[1].endswith("Error: Missing argument 'INPUT'.")


def test_help_in_portuguese_loads_no_work():
    loaded = modules_loaded_by("--help", "--lang", "pt")
    assert not loaded & {*HEAVY, "mcp", "msgspec", "lastro.facts", "lastro.service"}
