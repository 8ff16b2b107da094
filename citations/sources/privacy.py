"""What may be printed of a source's address: no password, and of an absolute local path only the file's name."""

import re
from urllib.parse import unquote

# A password that was not escaped may hold any character. A colon and digits after the host are a port.
_CREDENTIALS = r"(?:(?<=//)|^)[^\s/:@\[]*:(?!//|\d*(?:[/?#]|$))[^\s@]*@(?:[^\s/?#]*@)?|(?<=//)[^\s/?#]*@"
_SECRET = r"(?i)(?<=[?&])(?:password|passwd|pwd|access_token|api_?key)=[^\s&#]*&?"
_ABSOLUTE_PATH = r"(?i)file:|/(?!/)|~\w*[/\\]|[a-z]:[/\\]|\\\\"


def without_password(url: str) -> str:
    if "@" in url and not url.lower().startswith("mailto:"):
        url = re.sub(_CREDENTIALS, "", url)
    if "=" in url and re.search(_SECRET, url):
        url = re.sub(r"[?&](?=#|$)", "", re.sub(_SECRET, "", url))
    return url


def is_local_path(url: str) -> bool:
    return bool(url) and not url.startswith("http") and bool(re.match(_ABSOLUTE_PATH, url))


def file_name(path: str) -> str:
    name = re.split(r"[/\\]", path.rstrip("/\\"))[-1]
    return unquote(name) if path.lower().startswith("file:") else name


def printable_url(url: str) -> str:
    return file_name(url) if is_local_path(url) else without_password(url)


def printable_text(text: str) -> str:
    """Clean the URLs in a field such as the title, which loaders of documents may also fill with a file's path."""
    if "/" not in text and "\\" not in text:
        return text
    if is_local_path(text) and re.search(r"[/\\].*\.[A-Za-z]\w{1,7}$", text[1:]):
        return file_name(text)
    cleaned = re.sub(r"(?<![A-Za-z])[A-Za-z]+://\S+", lambda url: printable_url(url[0]), text)
    return text if cleaned == text else cleaned  # the text itself may carry formatting
