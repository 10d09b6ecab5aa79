"""Reading pages as a browser would."""

from tests.pages import soup


def text(response):
    return " ".join((soup(response).main or soup(response)).get_text(" ").split())


def filled(response, which=""):
    """What the page's first form would send if it were left as it is. `which` is a selector for another."""
    form, data = soup(response).select_one(f"form{which}"), {}
    for field in form.select("input[name]"):
        if field.get("type") not in ("checkbox", "radio"):
            data[field["name"]] = field.get("value", "")
        elif field.has_attr("checked"):
            data.setdefault(field["name"], []).append(field.get("value", "on"))
    for field in form.select("select"):
        data[field["name"]] = (field.select_one("[selected]") or field.option)["value"]
    return data


def errors(response):
    assert response.status_code == 422
    return response.context["form"].errors


def shared_path(response):
    return soup(response).select_one(".share-address").text.removeprefix("http://testserver")


def fresh(row):
    return type(row).objects.get(pk=row.pk)
