-- The two core tables, for SQL Server 2016+ and Azure SQL. Syntax-checked, not yet run on a server. Safe to run twice:
--     sqlcmd -S HOST -d DATABASE -i ddl/sqlserver.sql
-- Optional: `correctionloop migrate` makes these tables, or adopts them, and adds everything else.

IF OBJECT_ID(N'dbo.skills', N'U') IS NULL
CREATE TABLE dbo.skills (
    skill_name     nvarchar(255) NOT NULL,
    what_it_does   nvarchar(max) NULL,
    stage          nvarchar(16)  NULL,
    open_issues    int           NOT NULL CONSTRAINT df_skills_open_issues DEFAULT 0,
    last_updated   date          NULL,
    CONSTRAINT pk_skills       PRIMARY KEY (skill_name),
    CONSTRAINT ck_skills_stage CHECK (stage IN (N'planned', N'live'))
);

IF OBJECT_ID(N'dbo.issues', N'U') IS NULL
CREATE TABLE dbo.issues (
    id             bigint        IDENTITY(1,1) NOT NULL,
    skill_name     nvarchar(255) NOT NULL,
    title          nvarchar(max) NOT NULL,
    what_to_change nvarchar(max) NULL,
    status         nvarchar(16)  NOT NULL CONSTRAINT df_issues_status DEFAULT N'open',
    date_filed     date          NOT NULL CONSTRAINT df_issues_date_filed DEFAULT CAST(GETDATE() AS DATE),
    CONSTRAINT pk_issues        PRIMARY KEY (id),
    CONSTRAINT ck_issues_status CHECK (status IN (N'open', N'closed')),
    CONSTRAINT fk_issues_skill  FOREIGN KEY (skill_name) REFERENCES dbo.skills (skill_name)
);

IF INDEXPROPERTY(OBJECT_ID(N'dbo.issues'), N'idx_issues_skill_status', 'IndexID') IS NULL
CREATE INDEX idx_issues_skill_status ON dbo.issues (skill_name, status);
