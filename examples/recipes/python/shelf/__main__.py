"""Reports on the loans in ./loans.csv."""

import csv
import time

started = time.perf_counter()
with open("loans.csv", newline="") as file:
    loans = list(csv.DictReader(file))

print("Overdue:")
for loan in loans:
    if int(loan["days"]) > 14:
        print(f"  {loan['title']}, {loan['days']} days")
print(f"Loans: {len(loans)}")
print(f"Done in {(time.perf_counter() - started) * 1000:.2f} ms")
