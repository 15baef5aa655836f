from django.urls import URLPattern

in_group: list[URLPattern] = []
