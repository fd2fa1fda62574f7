"""Check an answer through the page of an installed Lastro: `installed.py COMMAND FOLDER`."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.service.served import Served


def main(command, folder):
    with Served(Path(folder), command=[command], PYTHONPATH="") as served, sync_playwright() as own:
        browser = own.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(locale="pt-BR")
        expect.set_options(timeout=60_000)
        page.goto(served.url)
        page.get_by_label("1. O texto").fill("A multa foi de R$ 6 mil.")
        page.get_by_label("Minhas fontes").check()
        page.get_by_label("Cole o texto da fonte").fill("A multa foi de R$ 5 mil.")
        page.get_by_role("button", name="Conferir").click()
        expect(page.locator(".fix")).to_contain_text("troque “R$ 6 mil” por “R$ 5 mil”")
        page.on("dialog", lambda question: question.accept())
        page.get_by_role("button", name="uma petição").click()
        expect(page.locator("#headline")).to_contain_text("de 7 citações têm falha")
    print("The installed page checked an answer and the example.")


if __name__ == "__main__":
    main(*sys.argv[1:])
