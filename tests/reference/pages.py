from bs4 import BeautifulSoup

from tests.pages import words


def soup(response):
    assert response.status_code == 200
    return BeautifulSoup(response.content, "html.parser")


def matrix(response):
    """The page's table, as {row heading: {column heading: cell}}."""
    heads, *rows = soup(response).select(".matrix tr")
    columns = [next(cell.stripped_strings) for cell in heads.find_all("th")[1:]]
    return {
        next(row.th.stripped_strings): dict(zip(columns, map(words, row("td")), strict=True)) for row in rows
    }
