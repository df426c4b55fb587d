"""`audit check`: do the guards pass, and do the saved rules still stand?"""
