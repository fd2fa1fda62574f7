"""A mirror of the publishers on loopback. Its pages have the official shape and fictional words."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from lastro.languages import table
from tests import pdf_pages

ADDRESSES = table("pt", "library")
PLANALTO = ADDRESSES["planalto"]["base"]
CTN = PLANALTO + ADDRESSES["planalto"]["main"]["CTN"]
ACORDAO = ADDRESSES["acordaos"]["url"].format(number="3909-900.123")
ESPELHOS = ADDRESSES["espelhos"]["url"].format(panel="primeira-turma")
ARTICLES = (
    "A taxa de farol incide sobre a embarcação que entra no porto.",
    "O prazo para pagar a taxa de farol é de 30 dias.",
    "A embarcação de pesca artesanal é isenta da taxa de farol.",
)
SUMULAS = ("A taxa de farol é devida uma só vez por viagem.", "O pedágio não incide sobre balsas.")
THESIS = "A taxa de farol é tributo sujeito a homologação."
EMENTA = "MULTA. FAROL. Afasta-se a multa quando o farol estava apagado."
_HEADINGS = {
    "CF": "CONSTITUIÇÃO DA REPÚBLICA FEDERATIVA DO BRASIL DE 1988",
    "CTN": "LEI Nº 5.172, DE 25 DE OUTUBRO DE 1966",
    "CC": "LEI Nº 10.406, DE 10 DE JANEIRO DE 2002",
    "CPC": "LEI Nº 13.105, DE 16 DE MARÇO DE 2015",
    "CP": "DECRETO-LEI Nº 2.848, DE 7 DE DEZEMBRO DE 1940",
    "CPP": "DECRETO-LEI Nº 3.689, DE 3 DE OUTUBRO DE 1941",
    "CLT": "DECRETO-LEI Nº 5.452, DE 1º DE MAIO DE 1943",
    "CDC": "LEI Nº 8.078, DE 11 DE SETEMBRO DE 1990",
    "LINDB": "DECRETO-LEI Nº 4.657, DE 4 DE SETEMBRO DE 1942",
}


def refuse_a_publisher(host):
    """Fails the test, past any `except Exception`, if `host` is a real publisher's."""
    name = host.decode() if isinstance(host, bytes) else host or ""
    if name.lower().rstrip(".").endswith((".br", "globalsign.com")):
        pytest.fail(f"a test must not contact {name}")


def catalogue_url(name):
    return ADDRESSES["catalogues"][name]["url"]


def statute_page(name, articles=ARTICLES, encoding="cp1252"):
    heading = _HEADINGS.get(name) or name.upper().replace("LC ", "LEI COMPLEMENTAR ")
    body = "".join(f"<p>Art. {n}º {text}</p>" for n, text in enumerate(articles, 1))
    page = f"<html><body><p>Presidência da República</p><p>{heading}</p>{body}</body></html>"
    return page.encode(encoding)


def stj_temas(count=2):
    header = "tipoPrecedente,numeroPrecedente,situacao,questaoSubmetidaAJulgamento,teseFirmada\n"
    rows = (
        f"Tema,{n},Trânsito em Julgado,Questão do farol.,{THESIS}\n" for n in range(1, count + 1)
    )
    return (header + "".join(rows) + "Controvérsia,1,Cancelada,Outra questão.,\n").encode()


def stj_sumulas():
    lines = []
    for number, wording in enumerate(SUMULAS, 1):
        note = " (SÚMULA CANCELADA)" * (number == 2)
        credit = f"(SÚMULA {number}, PRIMEIRA SEÇÃO, julgado em 10/03/2021, DJe 25/03/2021)"
        lines += [f"l SÚMULA {number}{note} VEJA MAIS", wording, credit]
    page = [pdf_pages.text(72, 740 - 14 * at, line) for at, line in enumerate(lines)]
    with TemporaryDirectory() as folder:
        return pdf_pages.write(Path(folder, "sumulas.pdf"), [page]).read_bytes()


def carf_sumulas():
    entries = (
        f"<h3>Súmula CARF nº {number}</h3><p>Aprovada pelo Pleno em 2021</p><p>{wording}"
        " (Vinculante, conforme Portaria ME nº 9.999).</p>"
        "<p>Acórdãos Precedentes: 3909-900.123</p>"
        for number, wording in enumerate(SUMULAS, 1)
    )
    return f"<html><body>{''.join(entries)}<p>Voltar ao topo</p></body></html>".encode()


def stf_temas():
    cells = {
        "Tema": "0001",
        "Leading Case": "RE 9100001",
        "Relator": "MIN. FULANA EXEMPLAR",
        "Título": "Natureza da taxa de farol.",
        "Descrição": "Recurso em que se discute a taxa de farol.",
        "Data do Julgamento": "14/03/2021",
        "Situação do Tema": "Trânsito em Julgado".encode().decode("latin-1"),
        "Tese": THESIS,
    }
    header, row = (
        "".join(f"<{tag}>{own}</{tag}>" for own in texts)
        for tag, texts in (("th", cells), ("td", cells.values()))
    )
    return f"<html><body><table><tr>{header}</tr><tr>{row}</tr></table></body></html>".encode()


def stf_sumula(title, wording):
    blocks = f'<div class="titulo">{title}</div><div class="parCOM"><p>{wording}</p></div>'
    return f"<html><body>{blocks}</body></html>".encode()


def stf_sumulas(name, series, wordings=SUMULAS):
    """A list and its pages, by address."""
    url, pages, items = catalogue_url(name), {}, ""
    for number, wording in enumerate(wordings, 1):
        link = f"{url.rpartition('/')[2]}&sumula={900 + number}"
        note = " <em>(cance&#8203;lada)</em>" * (number == 2)
        items += f'<div class="sumula-item"><a href="{link}">{series}&nbsp;{number}{note}</a></div>'
        pages[f"{url}&sumula={900 + number}"] = stf_sumula(f"{series} {number}", wording)
    return pages | {url: f"<html><body>{items}</body></html>".encode()}


def solr_reply(*numbers):
    docs = [{"numero_decisao_s": number, "ementa_s": EMENTA} for number in numbers]
    return json.dumps({"response": {"numFound": len(docs), "docs": docs}}, indent=1).encode()


def fictional_pages():
    """Every source that `lastro fetch` gets unasked, one acórdão and one month of espelhos."""
    month = f"{ESPELHOS}/resource/1/download/20240331.json"
    espelho = {"siglaClasse": "REsp", "numeroProcesso": "9100001", "ementa": THESIS}
    main = ADDRESSES["planalto"]["main"]
    return {
        **{PLANALTO + path: statute_page(name) for name, path in main.items()},
        catalogue_url("stj-temas"): stj_temas(),
        catalogue_url("stj-sumulas"): stj_sumulas(),
        catalogue_url("carf-sumulas"): carf_sumulas(),
        catalogue_url("stf-temas"): stf_temas(),
        **stf_sumulas("stf-sumulas", "Súmula"),
        **stf_sumulas("stf-vinculantes", "Súmula Vinculante"),
        ACORDAO: solr_reply("3909-900.123"),
        ESPELHOS: f'<html><body><a href="{month}">Baixar</a></body></html>'.encode(),
        month: json.dumps([espelho]).encode(),
    }


class Publishers(ThreadingHTTPServer):
    """`pages` maps an official address to its bytes, a status, or a function of the handler.

    `cuts` gives, for an address, after how many bytes each next transfer breaks. `requests` has
    each one's address, headers and status. `before_sending(address)` may hold a transfer up.
    """

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' * bool(tls)}://127.0.0.1:{self.server_port}"
        self.pages, self.cuts, self.requests = fictional_pages(), {}, []
        self.before_sending = lambda address: None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def asked(self):
        """The addresses that were asked for, less robots.txt."""
        return [url for url, _, _ in self.requests if not url.endswith("/robots.txt")]

    def handle_error(self, request, client_address):
        pass  # A client may hang up.


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.address = address = f"https:/{self.path}"
        page = self.server.pages.get(address, 404)
        self.server.before_sending(address)
        if callable(page):
            return page(self)
        if isinstance(page, int):
            return self.answer(page)
        tag = f'"{hashlib.sha256(page).hexdigest()[:12]}"'
        if self.headers["If-None-Match"] == tag:
            return self.answer(304)
        status, headers = 200, {"ETag": tag}
        if self.headers["If-Range"] == tag:
            start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            headers["Content-Range"] = f"bytes {start}-{len(page) - 1}/{len(page)}"
            status, page = 206, page[start:]
        cuts = self.server.cuts.get(address)
        headers["Content-Length"] = len(page)
        return self.answer(status, page[: cuts.pop(0) if cuts else None], headers)

    def answer(self, status, content=b"", headers=None):
        self.server.requests.append((self.address, self.headers, status))
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)
