"""Score sheets as CSV files and workbooks: reading them, and the exports."""
