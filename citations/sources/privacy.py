"""What may be printed of a source's address: no password, and of an absolute local path only the file's name."""

import re
from urllib.parse import unquote

# A password that was not escaped may hold any character. A colon and digits after the host are a port.
_CREDENTIALS = r"(?:(?<=//)|^)[^\s/:@\[]*:(?!//|\d*(?:[/?#]|$))[^\s@]*@(?:[^\s/?#]*@)?|(?<=//)[^\s/?#]*@"
_SECRETS = ("password=", "passwd=", "pwd=", "access_token=", "api_key=", "apikey=")


def without_password(url: str) -> str:
    if "@" in url and not url.lower().startswith("mailto:"):
        url = re.sub(_CREDENTIALS, "", url)
    return without_secret_parameters(url) if "=" in url else url


def without_secret_parameters(url: str) -> str:
    """A login may hand its token back in the fragment, as well as in the query."""
    page, mark, fragment = url.partition("#")
    address, sign, query = page.partition("?")
    return address + _harmless(sign, query) + _harmless(mark, fragment)


def _harmless(sign: str, parameters: str) -> str:
    kept = [pair for pair in parameters.split("&") if not pair.lower().startswith(_SECRETS)]
    return sign + "&".join(kept) if kept else ""


def is_local_path(url: str) -> bool:
    """Tell whether this is an absolute path, on any system."""
    if "/" not in url[:3] and "\\" not in url[:3]:
        return url[:5].lower() == "file:"
    has_drive = url[:1].isalpha() and url[1:3] in (":/", ":\\")
    has_root = url.startswith(("/", "~/", "~\\", "\\\\")) and not url.startswith("//")
    return has_drive or has_root


def file_name(path: str) -> str:
    name = re.split(r"[/\\]", path.rstrip("/\\"))[-1]
    return unquote(name) if path.lower().startswith("file:") else name


def printable_url(url: str) -> str:
    return file_name(url) if is_local_path(url) else without_password(url)


def printable_text(text: str) -> str:
    """Clean the URLs in a field such as the title, which loaders of documents may also fill with a file's path."""
    if is_local_path(text) and re.search(r"\.[A-Za-z]\w{1,7}$", text):
        return file_name(text)
    if "://" not in text:
        return text
    cleaned = re.sub(r"(?<![A-Za-z])[A-Za-z]+://\S+", lambda url: printable_url(url[0]), text)
    return text if cleaned == text else cleaned  # the text itself may carry formatting
