-- The two core tables in standard SQL: the reference for their columns, checks and foreign key.
-- To stand up a database, run postgres.sql or sqlserver.sql instead. Platforms differ at two seams, left open here:
--
--                 Seam 1: the identity column, issues.id    Seam 2: the date default, issues.date_filed
--     Postgres    BIGINT GENERATED ALWAYS AS IDENTITY       DEFAULT CURRENT_DATE
--     SQL Server  BIGINT IDENTITY(1,1)                      DEFAULT CAST(GETDATE() AS DATE)
--     SQLite      INTEGER PRIMARY KEY AUTOINCREMENT         DEFAULT CURRENT_DATE
--
-- VARCHAR(4000) stands for the platform's unbounded text type.

CREATE TABLE skills (
    skill_name     VARCHAR(255)  NOT NULL,
    what_it_does   VARCHAR(4000),
    stage          VARCHAR(16),
    open_issues    INTEGER       DEFAULT 0 NOT NULL,
    last_updated   DATE,
    CONSTRAINT pk_skills       PRIMARY KEY (skill_name),
    CONSTRAINT ck_skills_stage CHECK (stage IN ('planned', 'live'))
);

CREATE TABLE issues (
    id             INTEGER       NOT NULL, -- seam 1
    skill_name     VARCHAR(255)  NOT NULL,
    title          VARCHAR(4000) NOT NULL,
    what_to_change VARCHAR(4000),
    status         VARCHAR(16)   DEFAULT 'open' NOT NULL,
    date_filed     DATE,                   -- seam 2; NOT NULL once it has its default
    CONSTRAINT pk_issues        PRIMARY KEY (id),
    CONSTRAINT ck_issues_status CHECK (status IN ('open', 'closed')),
    CONSTRAINT fk_issues_skill  FOREIGN KEY (skill_name) REFERENCES skills (skill_name)
);
