"""The default judge, which needs no key: it reads an English reply sentence by sentence."""
