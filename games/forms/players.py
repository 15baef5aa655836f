"""Merging two players."""

from django import forms

from games.forms.fields import StoredNumber


class MergeForm(forms.Form):
    into = StoredNumber()
