"""Results that a notebook shows as tables."""


class Displayed:
    __slots__ = ()

    def _repr_html_(self) -> str:
        from cpa.reports.notebook import html_of

        return html_of(self)
