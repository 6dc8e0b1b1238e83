"""Files of balances: a CSV as people and spreadsheets save it, or the JSON of UnbelievaBoat's API."""
