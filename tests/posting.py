"""Reading and sending the pages' forms without a browser."""

import html
import re

from games.models.group import new_token

AS_A_PHONE = {"HX-Request": "true", "Scorepad-Entry": "-"}


def post(client, address, headers=None, **fields):
    return client.post(address, {"token": new_token(), **fields}, headers=headers)


def add(client, game, headers=None, **fields):
    return post(client, f"{game.url}add/", headers, **game.based_on | fields)


def words(response):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())


def ticked(response):
    """The radios and boxes that are ticked and the result that is marked, as a form sends them."""
    marks = re.findall(r'name="(\w+)" value="([^"]*)" (?:checked|aria-current)', response.text)
    return {name: [value for other, value in marks if other == name] for name, _ in marks}


def take_offer(client, response, label):
    [form] = [form for form in response.text.split("<form") if f">{label}</button>" in form]
    fields = {}
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form):
        fields.setdefault(name, []).append(html.unescape(value))
    return client.post(re.search('action="([^"]*)"', form)[1], fields)
