"""What lets a browser install a group as an app, and reopen a game with no network."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from games.views.access import Access, for_watchers
from games.views.release import release


@require_safe
@for_watchers
def manifest(request: HttpRequest, access: Access) -> HttpResponse:
    icons = [
        {"src": static(f"games/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": f"{access.group.name} · Scorepad",
        "short_name": "Scorepad",
        "start_url": access.url("group"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#f6f2e7",
        "theme_color": "#12432e",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker controls only addresses below its own."""
    return render(request, "worker.js", {"release": release()}, content_type="text/javascript")
