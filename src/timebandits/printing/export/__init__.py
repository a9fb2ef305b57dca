"""The deck as files for others: a print shop, Tabletop Simulator, a spreadsheet."""
