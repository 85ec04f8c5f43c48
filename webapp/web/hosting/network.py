"""Host names, and this computer's own addresses, which are found without sending anything."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

import psutil
from cachetools.func import ttl_cache

_EVERY_INTERFACE = {"0.0.0.0": socket.AF_INET, "::": socket.AF_INET6}
# Containers, virtual machines and VPNs, as Linux, macOS and Windows name their interfaces.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]|cni|podman|u?tun|tap|ppp|wg|zt|awdl|llw)"
    r"|vmnet|vbox|virtual|vpn|tailscale|zerotier|wireguard",
    re.IGNORECASE,
)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host.lower() == "localhost" or host.lower().endswith(".localhost")


def hostname(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def is_only_local(host: str) -> bool:
    """Whether a link with this host would lead everyone to their own computer."""
    return is_loopback(host) or host in _EVERY_INTERFACE


def root_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@ttl_cache(ttl=5)  # a laptop may join another network while it serves
def network_addresses(family: socket.AddressFamily) -> list[str]:
    """Where others may reach this computer, likeliest first. Virtual networks are a last resort."""
    try:
        states, interfaces = psutil.net_if_stats(), psutil.net_if_addrs()
    except OSError:  # some sandboxes forbid asking
        return []
    real: list[str] = []
    virtual: list[str] = []
    for name, entries in interfaces.items():
        if name in states and states[name].isup:
            found = [e.address for e in entries if e.family == family and _is_routed(e.address)]
            (virtual if _VIRTUAL.search(name) else real).extend(found)
    # A computer takes the first address of a network that it made itself, for its virtual machines.
    return sorted(real or virtual, key=lambda address: address.endswith(".1"))


def _is_routed(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    return not (parsed.is_loopback or parsed.is_link_local or parsed.is_unspecified)


def network_roots(bound: str, port: int) -> list[str]:
    """The URLs for other computers, if a server is bound to every interface."""
    family = _EVERY_INTERFACE.get(bound)
    return [root_url(host, port) for host in network_addresses(family)] if family else []
