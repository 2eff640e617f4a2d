"""Uses a built site in the browser, as a reader would."""

from selenium.webdriver.support.ui import WebDriverWait


def visit(browser, url, width=1400, scheme="light"):
    browser.get("about:blank")
    metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    browser.get(url)


def find(scope, selector):
    return scope.find_element("css selector", selector)


def until(browser, condition):
    return WebDriverWait(browser, 40, poll_frequency=0.05).until(lambda _: condition())


def hits(browser):
    return until(browser, lambda: browser.find_elements("css selector", "output a"))


def paste(browser, text, box=".search input"):
    """Paste into a search box, and give the links that it then shows."""
    find(browser, box).click()
    browser.execute_cdp_cmd("Input.insertText", {"text": text})
    return hits(browser)


def first_hits(browser, site, queries):
    """For each query, the paths of the first two links that the header's box shows."""
    visit(browser, f"{site.as_uri()}/index.html")
    paste(browser, "a")
    script = """const [queries, top] = arguments;
        const input = document.querySelector(".search input"), found = [];
        for (const query of queries) {
            // As a paste does.
            input.value = query.replaceAll("\\n", " ");
            input.dispatchEvent(new Event("input"));
            await null;
            const links = [...document.querySelectorAll(".search output a")].slice(0, 2);
            found.push(links.map(link => link.href.slice(top.length)));
        }
        return found"""
    browser.set_script_timeout(300)
    found = browser.execute_script(script, list(queries), f"{site.as_uri()}/")
    return dict(zip(queries, found, strict=True))


def address_of(rule):
    return f"{rule['clause'].partition('.md')[0]}.html#{rule['id']}"
