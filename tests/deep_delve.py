"""The complete example of docs/rulesets.md, as a module."""

import re

from tests.support import page

exec(re.search(r"```python\n(.*?)```", page("rulesets"), re.DOTALL)[1])
