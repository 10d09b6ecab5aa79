from hypothesis import given
from hypothesis import strategies as st

from campaigns.spreadsheets.safe_csv import csv_chunks, guard, unguard
from campaigns.support.downloads import download


def test_formulas_stay_text_and_numbers_stay_numbers():
    response = download(csv_chunks([["=1+1", "+2", "-x", "@a", " =b", "Épée", -1, 0.5, None]]), "rolls.csv")
    assert response.getvalue().decode("utf-8-sig") == "'=1+1,'+2,'-x,'@a,' =b,Épée,-1,0.5,\r\n"
    assert response["Content-Disposition"] == 'attachment; filename="rolls.csv"'


@given(st.text("'=+-@ \t\ra"))
def test_the_guard_comes_off_again(text):
    assert unguard(guard(text)) == text
    assert not guard(text).lstrip().startswith(("=", "+", "-", "@"))
