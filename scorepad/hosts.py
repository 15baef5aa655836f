"""The names and addresses at which this machine answers."""

import ipaddress
import re
import socket
from contextlib import suppress

import ifaddr
from django.conf import settings

EVERY_INTERFACE = ("0.0.0.0", "::")
_HOST = re.compile(r"([a-z0-9.-]+|\[[a-f0-9.:]+\])(?::[0-9]+)?")
# Containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def own_names() -> list[str]:
    """This machine's names. DNS is not asked, since without a network it can take seconds."""
    full = socket.gethostname().lower()
    short = full.partition(".")[0]
    at_home = [f"{short}.{domain}" for domain in ("local", "lan", "home.arpa")]
    return [".localhost", full, short, *at_home]


def is_ours(host_header: str) -> bool:
    """Whether to answer a request for this host.

    Any IP address will do, because another site can point only a name at this machine.
    """
    host = _HOST.fullmatch(host_header.lower())
    if not host:
        return False
    name = host[1].removesuffix(".")
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name.strip("[]")))
    return name in settings.ALLOWED_HOSTS or f".{name}".endswith(".localhost")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a phone on the same Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if ip.is_IPv4):  # type: ignore[arg-type]
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                found.append((is_virtual, not at_home, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]


def address_for_phones() -> str:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    host = settings.HOST
    if host in EVERY_INTERFACE:
        host = next(iter(network_addresses()), "localhost")
    return f"http://{f'[{host}]' if ':' in host else host}:{settings.PORT}"
