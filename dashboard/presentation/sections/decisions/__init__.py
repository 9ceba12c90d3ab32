"""What should I do, what is it worth to know more, and how firm is the choice?"""

from dashboard.presentation.sections.decisions.choice import (
    advice_while_editing,
    change_of_advice,
    choice,
    later_policies,
    only_option,
    plain_advice,
    policies,
)
from dashboard.presentation.sections.decisions.firmness import firmness
from dashboard.presentation.sections.decisions.information import information
from dashboard.presentation.sections.decisions.report import report_sections
from dashboard.presentation.sections.decisions.testing import price_of_test, utility_with_price

__all__ = [
    "advice_while_editing",
    "change_of_advice",
    "choice",
    "firmness",
    "information",
    "later_policies",
    "only_option",
    "plain_advice",
    "policies",
    "price_of_test",
    "report_sections",
    "utility_with_price",
]
