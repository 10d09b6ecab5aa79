"""The step after an upload, driven as a browser would: every choice sends the form as it is drawn."""

from tests.pages import soup
from tests.transfer.helpers import text_of, upload


class Step:
    def __init__(self, person, data, name="file.csv"):
        self.person, self.data, self.name = person, data, name
        self.resent = 0
        self._show(person.post("import_table", file=upload(data, name)))

    def pick(self, label, option, nth=0):
        """Choose in the menu with this label."""
        [*labels] = (each for each in self.page.select(".pick > label") if each.text.strip() == label)
        menu = self.page.find(id=labels[nth]["for"])
        [value] = (each["value"] for each in menu.select("option") if each.text.startswith(option))
        return self.send({menu["name"]: value})

    def tap(self, chip, nth=0):
        radio = [each.input for each in self.page.select(".chip") if each.text.strip().startswith(chip)][nth]
        return self.send({radio["name"]: radio["value"]})

    def tick(self, name):
        [box] = (each.input for each in self.page.select(".form-check") if each.strong.text == name)
        return self.send({box["name"]: list({*self.fields().get(box["name"], [])} ^ {box["value"]})})

    def find(self, text):
        return self.send({self.page.select_one("[type=search]")["name"]: text})

    def press(self, start):
        [button] = (each for each in self.page.select("button") if each.text.strip().startswith(start))
        return self.send({button["name"]: button["value"]})

    def save(self):
        assert not self.asked, self.text
        assert "HX-Redirect" in self.press("Save").response, self.text

    @property
    def asked(self):
        return [" ".join(each.text.split()) for each in self.page.select(".is-asked > .form-label")]

    @property
    def problems(self):
        return [each.text for each in self.page.select(".notice-error li")]

    def fields(self):
        fields = {}
        for each in self.page.select("[type=hidden], [type=search], input[checked], option[selected]"):
            fields.setdefault(each.get("name") or each.parent["name"], []).append(each["value"])
        return fields

    def send(self, changes):
        response = self.person.post("import_table", **self.fields() | changes)
        if response.status_code == 204:
            self.resent += 1
            file = upload(self.data, self.name)
            response = self.person.post("import_table", file=file, **self.fields() | changes)
        return self._show(response)

    def _show(self, response):
        self.response = response
        if "HX-Redirect" not in response:
            self.page, self.text = soup(response), text_of(response)
        return self
