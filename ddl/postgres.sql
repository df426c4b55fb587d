-- The two core tables, for Postgres 12+ and Supabase. Safe to run twice:
--     psql "$DATABASE_URL" -f ddl/postgres.sql
-- Optional: `correctionloop migrate` makes these tables, or adopts them, and adds everything else.

CREATE TABLE IF NOT EXISTS skills (
    skill_name     text        NOT NULL,
    what_it_does   text,
    stage          varchar(16),
    open_issues    integer     NOT NULL DEFAULT 0,
    last_updated   date,
    CONSTRAINT pk_skills       PRIMARY KEY (skill_name),
    CONSTRAINT ck_skills_stage CHECK (stage IN ('planned', 'live'))
);

CREATE TABLE IF NOT EXISTS issues (
    id             bigint      GENERATED ALWAYS AS IDENTITY,
    skill_name     text        NOT NULL,
    title          text        NOT NULL,
    what_to_change text,
    status         varchar(16) NOT NULL DEFAULT 'open',
    date_filed     date        NOT NULL DEFAULT CURRENT_DATE,
    CONSTRAINT pk_issues        PRIMARY KEY (id),
    CONSTRAINT ck_issues_status CHECK (status IN ('open', 'closed')),
    CONSTRAINT fk_issues_skill  FOREIGN KEY (skill_name) REFERENCES skills (skill_name)
);

CREATE INDEX IF NOT EXISTS idx_issues_skill_status ON issues (skill_name, status);

-- Without this, Supabase serves both tables through its web API. Their owner is not affected.
ALTER TABLE skills ENABLE ROW LEVEL SECURITY;
ALTER TABLE issues ENABLE ROW LEVEL SECURITY;
