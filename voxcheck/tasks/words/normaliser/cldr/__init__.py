"""Every language but English, read with the words that Unicode's CLDR gives for it.

`language` gathers those words. The rules in `quantities`, `calendar` and `prose` are the same for
all languages, and `grammar` applies them.
"""
