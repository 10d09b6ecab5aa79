"""Reading a response as a browser would."""

from bs4 import BeautifulSoup


def soup(response):
    return BeautifulSoup(response.getvalue(), "html.parser")


def words(element):
    return " ".join(element.get_text().split())
