"""The two tables as people made them by hand, before this project."""

from tests.storage.databases import ON_POSTGRES

IDENTITY = "bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY" if ON_POSTGRES else "INTEGER PRIMARY KEY AUTOINCREMENT"
# As people write it: constraints with no names, and no index.
BY_HAND = f"""
    CREATE TABLE skills (
        skill_name text PRIMARY KEY, what_it_does text, stage varchar(16) CHECK (stage IN ('planned', 'live')),
        open_issues integer NOT NULL DEFAULT 0, last_updated date
    );
    CREATE TABLE issues (
        id {IDENTITY}, skill_name text NOT NULL REFERENCES skills, title text NOT NULL, what_to_change text,
        status varchar(16) DEFAULT 'open' CHECK (status IN ('open', 'closed')), date_filed date DEFAULT CURRENT_DATE
    );
"""
ROWS = """
    INSERT INTO skills VALUES ('deps', 'Dépendances', 'live', 1, '2025-03-04'), ('idea', NULL, NULL, 0, NULL);
    INSERT INTO issues (skill_name, title, what_to_change, status, date_filed) VALUES
        ('deps', 'Use pnpm', 'It''s 100% pnpm', 'open', '2025-03-01'), ('deps', 'Pin', NULL, 'closed', '2025-03-02');
"""
