BEGIN TRANSACTION;
CREATE TABLE "audit_contract" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "title" text NOT NULL, "component" text NOT NULL, "failure_mode" text NOT NULL, "improvement" text NOT NULL, "invariants" text NOT NULL, "falsification" text NOT NULL, "rollback" text NOT NULL, "author" varchar(200) NOT NULL, "written_on" date NOT NULL, "file" text NOT NULL, "machine" varchar(32) NOT NULL, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "superseded_by_id" bigint NULL REFERENCES "audit_contract" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_contract" VALUES(1,'Commit the lockfile with every upgrade','deps','Commit the lockfile with every upgrade','It was seen 2 times in 2 repositories. No new case in the next 20 sessions.','Work that does not make this mistake goes on as before, and no other rule changes.','The mistake comes back within 20 sessions, or the skill edit hinders correct work twice.','Remove the skill edit.','ada','2026-12-25','','',7,NULL);
CREATE TABLE "audit_contractresult" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "date" date NOT NULL, "sample" text NOT NULL, "observed" text NOT NULL, "verdict" varchar(16) NOT NULL, "actor" varchar(200) NOT NULL, "contract_id" bigint NOT NULL REFERENCES "audit_contract" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_contractresult" VALUES(1,'2026-12-25','15 sessions','None','kept','ada',1);
CREATE TABLE "audit_importedrow" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "source" varchar(40) NOT NULL, "name" varchar(40) NOT NULL, "line" integer NOT NULL, "marks" text NOT NULL, "exported" text NOT NULL, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_importedrow" VALUES(1,'159d8ae05fd6b8b85cc2065fb62dde9a746e8fb7','d56479456d52c08895041eba0bf984c903a15636',3,'v1::a47083a4:5438933c:84133317::::::f105e455::cf05a4c2::::','',10);
CREATE TABLE "audit_learning" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "digest" varchar(40) NOT NULL, "source" text NOT NULL, "section" text NOT NULL, "date" date NULL, "title" text NOT NULL, "body" text NOT NULL, "external_id" varchar(200) NOT NULL, "imported_at" datetime NOT NULL, "issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "project_id" bigint NOT NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_learning" VALUES(1,'1bed940766ae6d819e27a04641599f06994f4568','cadaecb6b9264565d8872155fbec4d2abe1850f9','/tmp/correctionloop-example/shop/LEARNING.md','2025-03-01','2025-03-01','The release failed because the lockfile was stale.','The release failed because the lockfile was stale.','','2026-12-25 21:03:59.318961',NULL,1);
INSERT INTO "audit_learning" VALUES(2,'a79128aaaaa1bc607ba77d7819ba476e285383bd','5688ef0fa66829e9cd3d60cf6d9ab3ae9946289a','/tmp/correctionloop-example/journal/.learnings/LEARNINGS.md','correction','2025-03-01','Run the migrations before the deploy','**Logged**: 2025-03-01T10:00:00Z
**Priority**: high
**Status**: pending

### Summary
Run the migrations before the deploy','LRN-20250301-001','2026-12-25 21:04:02.511573',10,2);
CREATE TABLE "audit_lesson" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "text" text NOT NULL, "score" smallint unsigned NULL CHECK ("score" >= 0), "expected" text NOT NULL, "actual" text NOT NULL, "why" text NOT NULL, "fix" text NOT NULL, "tags" text NOT NULL, "file" text NOT NULL, "written_on" date NOT NULL, "skill_id" varchar(255) NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_lesson" VALUES(1,'fe19679cd5545be0f18737fb3b58d9523c6473e9','Read the lockfile first',37,'','','','','','/tmp/correctionloop-example/LESSONS.md','2026-12-25','deps');
CREATE TABLE "audit_pattern" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" text NOT NULL, "shape" text NOT NULL, "breadth" varchar(16) NOT NULL, "covered_by" text NOT NULL, "times" integer NOT NULL, "projects" integer NOT NULL, "products" integer NOT NULL, "preventability" smallint unsigned NOT NULL CHECK ("preventability" >= 0), "score" integer NOT NULL, "rank" integer NOT NULL, "runs_seen" integer NOT NULL, "action_kind" varchar(16) NOT NULL, "action" text NOT NULL, "draft" text NOT NULL CHECK ((JSON_VALID("draft") OR "draft" IS NULL)), "state" varchar(16) NOT NULL, "decided_by" varchar(200) NOT NULL, "decided_at" datetime NULL, "issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "skill_id" varchar(255) NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "audit_patternrun" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_pattern" VALUES(1,'Commit the lockfile with every upgrade','Adding a package: Commit the lockfile with every upgrade','cross_product','',2,2,2,2,8,1,1,'skill_edit','Commit the lockfile with every upgrade','{"component": "deps", "failure_mode": "Commit the lockfile with every upgrade", "improvement": "It was seen 2 times in 2 repositories. No new case in the next 20 sessions.", "invariants": "Work that does not make this mistake goes on as before, and no other rule changes.", "falsification": "The mistake comes back within 20 sessions, or the skill edit hinders correct work twice.", "rollback": "Remove the skill edit."}','accepted','ada','2026-12-25 21:04:01.233187',7,'deps',1);
INSERT INTO "audit_pattern" VALUES(2,'Never page the on-call team for a warning','never page the on-call team for a warning','watch','',2,1,1,1,2,2,1,'','','{}','proposed','',NULL,NULL,NULL,1);
INSERT INTO "audit_pattern" VALUES(3,'Always use pnpm here','Adding a package: Always use pnpm here','watch','a guard on deps: Always use pnpm here',2,1,1,1,2,3,1,'','','{}','proposed','',NULL,NULL,NULL,1);
CREATE TABLE "audit_patternevidence" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "correction_id" bigint NULL REFERENCES "tracker_correction" ("id") DEFERRABLE INITIALLY DEFERRED, "learning_id" bigint NULL REFERENCES "audit_learning" ("id") DEFERRABLE INITIALLY DEFERRED, "pattern_id" bigint NOT NULL REFERENCES "audit_pattern" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_patternevidence" VALUES(1,3,NULL,1);
INSERT INTO "audit_patternevidence" VALUES(2,NULL,1,1);
INSERT INTO "audit_patternevidence" VALUES(3,7,NULL,2);
INSERT INTO "audit_patternevidence" VALUES(4,8,NULL,2);
INSERT INTO "audit_patternevidence" VALUES(5,1,NULL,3);
INSERT INTO "audit_patternevidence" VALUES(6,2,NULL,3);
CREATE TABLE "audit_patternrun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "ran_at" datetime NOT NULL, "judge" varchar(200) NOT NULL, "learnings" integer NOT NULL, "corrections" integer NOT NULL, "projects" integer NOT NULL, "earlier" integer NOT NULL, "came_back" integer NOT NULL, "grew" integer NOT NULL, "caveats" text NOT NULL CHECK ((JSON_VALID("caveats") OR "caveats" IS NULL)));
INSERT INTO "audit_patternrun" VALUES(1,'2026-12-25 21:04:01.196803','embeddings',1,6,3,0,0,0,'["No project names its product, so each counts as its own. See `correctionloop patterns product`.", "shop alone supplies 60% of the material."]');
CREATE TABLE "audit_scoredrun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "conversation_key" varchar(40) NOT NULL, "transcript" text NOT NULL, "ran_at" datetime NOT NULL, "scored_by" varchar(200) NOT NULL, "trigger" smallint unsigned NOT NULL CHECK ("trigger" >= 0), "step_coverage" smallint unsigned NOT NULL CHECK ("step_coverage" >= 0), "reference_accuracy" smallint unsigned NOT NULL CHECK ("reference_accuracy" >= 0), "execution_quality" smallint unsigned NOT NULL CHECK ("execution_quality" >= 0), "output_match" smallint unsigned NOT NULL CHECK ("output_match" >= 0), "total" smallint unsigned NOT NULL CHECK ("total" >= 0), "evidence" text NOT NULL CHECK ((JSON_VALID("evidence") OR "evidence" IS NULL)), "fix_applied" bool NOT NULL, "fix_target" text NOT NULL, "fix_lesson" text NOT NULL, "verdict" varchar(16) NOT NULL, "delta" smallint NULL, "judged_by_id" bigint NULL REFERENCES "audit_scoredrun" ("id") DEFERRABLE INITIALLY DEFERRED, "skill_id" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "earlier" text NULL CHECK ((JSON_VALID("earlier") OR "earlier" IS NULL)));
INSERT INTO "audit_scoredrun" VALUES(1,'71c5400c0ac735dad96081efbb410edfa164c776','','/tmp/correctionloop-example/.claude/projects/shop/checkout.jsonl','2026-12-25 20:03:54.095908','ada',7,8,6,9,7,37,'{}',0,'','','',NULL,NULL,'deps',NULL);
CREATE TABLE "auth_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(150) NOT NULL UNIQUE);
INSERT INTO "auth_group" VALUES(1,'Viewer');
INSERT INTO "auth_group" VALUES(2,'Triager');
INSERT INTO "auth_group" VALUES(3,'Approver');
INSERT INTO "auth_group" VALUES(4,'Guests');
CREATE TABLE "auth_group_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "auth_group_permissions" VALUES(1,1,161);
INSERT INTO "auth_group_permissions" VALUES(2,1,97);
INSERT INTO "auth_group_permissions" VALUES(3,1,65);
INSERT INTO "auth_group_permissions" VALUES(4,1,4);
INSERT INTO "auth_group_permissions" VALUES(5,1,165);
INSERT INTO "auth_group_permissions" VALUES(6,1,101);
INSERT INTO "auth_group_permissions" VALUES(7,1,8);
INSERT INTO "auth_group_permissions" VALUES(8,1,169);
INSERT INTO "auth_group_permissions" VALUES(9,1,40);
INSERT INTO "auth_group_permissions" VALUES(10,1,12);
INSERT INTO "auth_group_permissions" VALUES(11,1,109);
INSERT INTO "auth_group_permissions" VALUES(12,1,177);
INSERT INTO "auth_group_permissions" VALUES(13,1,20);
INSERT INTO "auth_group_permissions" VALUES(14,1,85);
INSERT INTO "auth_group_permissions" VALUES(15,1,153);
INSERT INTO "auth_group_permissions" VALUES(16,2,1);
INSERT INTO "auth_group_permissions" VALUES(17,2,4);
INSERT INTO "auth_group_permissions" VALUES(18,2,5);
INSERT INTO "auth_group_permissions" VALUES(19,2,6);
INSERT INTO "auth_group_permissions" VALUES(20,2,8);
INSERT INTO "auth_group_permissions" VALUES(21,2,9);
INSERT INTO "auth_group_permissions" VALUES(22,2,12);
INSERT INTO "auth_group_permissions" VALUES(23,2,20);
INSERT INTO "auth_group_permissions" VALUES(24,2,150);
INSERT INTO "auth_group_permissions" VALUES(25,2,153);
INSERT INTO "auth_group_permissions" VALUES(26,2,154);
INSERT INTO "auth_group_permissions" VALUES(27,2,161);
INSERT INTO "auth_group_permissions" VALUES(28,2,165);
INSERT INTO "auth_group_permissions" VALUES(29,2,37);
INSERT INTO "auth_group_permissions" VALUES(30,2,167);
INSERT INTO "auth_group_permissions" VALUES(31,2,38);
INSERT INTO "auth_group_permissions" VALUES(32,2,169);
INSERT INTO "auth_group_permissions" VALUES(33,2,40);
INSERT INTO "auth_group_permissions" VALUES(34,2,174);
INSERT INTO "auth_group_permissions" VALUES(35,2,177);
INSERT INTO "auth_group_permissions" VALUES(36,2,65);
INSERT INTO "auth_group_permissions" VALUES(37,2,85);
INSERT INTO "auth_group_permissions" VALUES(38,2,97);
INSERT INTO "auth_group_permissions" VALUES(39,2,99);
INSERT INTO "auth_group_permissions" VALUES(40,2,101);
INSERT INTO "auth_group_permissions" VALUES(41,2,109);
INSERT INTO "auth_group_permissions" VALUES(42,3,1);
INSERT INTO "auth_group_permissions" VALUES(43,3,2);
INSERT INTO "auth_group_permissions" VALUES(44,3,4);
INSERT INTO "auth_group_permissions" VALUES(45,3,5);
INSERT INTO "auth_group_permissions" VALUES(46,3,6);
INSERT INTO "auth_group_permissions" VALUES(47,3,8);
INSERT INTO "auth_group_permissions" VALUES(48,3,9);
INSERT INTO "auth_group_permissions" VALUES(49,3,12);
INSERT INTO "auth_group_permissions" VALUES(50,3,20);
INSERT INTO "auth_group_permissions" VALUES(51,3,150);
INSERT INTO "auth_group_permissions" VALUES(52,3,153);
INSERT INTO "auth_group_permissions" VALUES(53,3,154);
INSERT INTO "auth_group_permissions" VALUES(54,3,161);
INSERT INTO "auth_group_permissions" VALUES(55,3,162);
INSERT INTO "auth_group_permissions" VALUES(56,3,33);
INSERT INTO "auth_group_permissions" VALUES(57,3,165);
INSERT INTO "auth_group_permissions" VALUES(58,3,37);
INSERT INTO "auth_group_permissions" VALUES(59,3,167);
INSERT INTO "auth_group_permissions" VALUES(60,3,38);
INSERT INTO "auth_group_permissions" VALUES(61,3,169);
INSERT INTO "auth_group_permissions" VALUES(62,3,41);
INSERT INTO "auth_group_permissions" VALUES(63,3,40);
INSERT INTO "auth_group_permissions" VALUES(64,3,174);
INSERT INTO "auth_group_permissions" VALUES(65,3,177);
INSERT INTO "auth_group_permissions" VALUES(66,3,65);
INSERT INTO "auth_group_permissions" VALUES(67,3,82);
INSERT INTO "auth_group_permissions" VALUES(68,3,83);
INSERT INTO "auth_group_permissions" VALUES(69,3,85);
INSERT INTO "auth_group_permissions" VALUES(70,3,95);
INSERT INTO "auth_group_permissions" VALUES(71,3,97);
INSERT INTO "auth_group_permissions" VALUES(72,3,99);
INSERT INTO "auth_group_permissions" VALUES(73,3,101);
INSERT INTO "auth_group_permissions" VALUES(74,3,109);
CREATE TABLE "auth_permission" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "content_type_id" integer NOT NULL REFERENCES "django_content_type" ("id") DEFERRABLE INITIALLY DEFERRED, "codename" varchar(100) NOT NULL, "name" varchar(255) NOT NULL);
INSERT INTO "auth_permission" VALUES(1,1,'add_skill','Can add skill');
INSERT INTO "auth_permission" VALUES(2,1,'change_skill','Can change skill');
INSERT INTO "auth_permission" VALUES(3,1,'delete_skill','Can delete skill');
INSERT INTO "auth_permission" VALUES(4,1,'view_skill','Can view skill');
INSERT INTO "auth_permission" VALUES(5,2,'add_issue','Can add issue');
INSERT INTO "auth_permission" VALUES(6,2,'change_issue','Can change issue');
INSERT INTO "auth_permission" VALUES(7,2,'delete_issue','Can delete issue');
INSERT INTO "auth_permission" VALUES(8,2,'view_issue','Can view issue');
INSERT INTO "auth_permission" VALUES(9,3,'add_capturerun','Can add capture run');
INSERT INTO "auth_permission" VALUES(10,3,'change_capturerun','Can change capture run');
INSERT INTO "auth_permission" VALUES(11,3,'delete_capturerun','Can delete capture run');
INSERT INTO "auth_permission" VALUES(12,3,'view_capturerun','Can view capture run');
INSERT INTO "auth_permission" VALUES(13,4,'add_cataloguelock','Can add catalogue lock');
INSERT INTO "auth_permission" VALUES(14,4,'change_cataloguelock','Can change catalogue lock');
INSERT INTO "auth_permission" VALUES(15,4,'delete_cataloguelock','Can delete catalogue lock');
INSERT INTO "auth_permission" VALUES(16,4,'view_cataloguelock','Can view catalogue lock');
INSERT INTO "auth_permission" VALUES(17,5,'add_conversation','Can add conversation');
INSERT INTO "auth_permission" VALUES(18,5,'change_conversation','Can change conversation');
INSERT INTO "auth_permission" VALUES(19,5,'delete_conversation','Can delete conversation');
INSERT INTO "auth_permission" VALUES(20,5,'view_conversation','Can view conversation');
INSERT INTO "auth_permission" VALUES(21,6,'add_forgotten','Can add forgotten');
INSERT INTO "auth_permission" VALUES(22,6,'change_forgotten','Can change forgotten');
INSERT INTO "auth_permission" VALUES(23,6,'delete_forgotten','Can delete forgotten');
INSERT INTO "auth_permission" VALUES(24,6,'view_forgotten','Can view forgotten');
INSERT INTO "auth_permission" VALUES(25,7,'add_modelcall','Can add model call');
INSERT INTO "auth_permission" VALUES(26,7,'change_modelcall','Can change model call');
INSERT INTO "auth_permission" VALUES(27,7,'delete_modelcall','Can delete model call');
INSERT INTO "auth_permission" VALUES(28,7,'view_modelcall','Can view model call');
INSERT INTO "auth_permission" VALUES(29,8,'add_modelreply','Can add model reply');
INSERT INTO "auth_permission" VALUES(30,8,'change_modelreply','Can change model reply');
INSERT INTO "auth_permission" VALUES(31,8,'delete_modelreply','Can delete model reply');
INSERT INTO "auth_permission" VALUES(32,8,'view_modelreply','Can view model reply');
INSERT INTO "auth_permission" VALUES(33,9,'add_policychange','Can add policy change');
INSERT INTO "auth_permission" VALUES(34,9,'change_policychange','Can change policy change');
INSERT INTO "auth_permission" VALUES(35,9,'delete_policychange','Can delete policy change');
INSERT INTO "auth_permission" VALUES(36,9,'view_policychange','Can view policy change');
INSERT INTO "auth_permission" VALUES(37,10,'add_proposal','Can add proposal');
INSERT INTO "auth_permission" VALUES(38,10,'change_proposal','Can change proposal');
INSERT INTO "auth_permission" VALUES(39,10,'delete_proposal','Can delete proposal');
INSERT INTO "auth_permission" VALUES(40,10,'view_proposal','Can view proposal');
INSERT INTO "auth_permission" VALUES(41,10,'go_proposal','Can give the GO that saves a change to a skill');
INSERT INTO "auth_permission" VALUES(42,11,'add_proposalitem','Can add proposal item');
INSERT INTO "auth_permission" VALUES(43,11,'change_proposalitem','Can change proposal item');
INSERT INTO "auth_permission" VALUES(44,11,'delete_proposalitem','Can delete proposal item');
INSERT INTO "auth_permission" VALUES(45,11,'view_proposalitem','Can view proposal item');
INSERT INTO "auth_permission" VALUES(46,13,'add_skillalias','Can add skill alias');
INSERT INTO "auth_permission" VALUES(47,13,'change_skillalias','Can change skill alias');
INSERT INTO "auth_permission" VALUES(48,13,'delete_skillalias','Can delete skill alias');
INSERT INTO "auth_permission" VALUES(49,13,'view_skillalias','Can view skill alias');
INSERT INTO "auth_permission" VALUES(50,14,'add_skillcopy','Can add skill copy');
INSERT INTO "auth_permission" VALUES(51,14,'change_skillcopy','Can change skill copy');
INSERT INTO "auth_permission" VALUES(52,14,'delete_skillcopy','Can delete skill copy');
INSERT INTO "auth_permission" VALUES(53,14,'view_skillcopy','Can view skill copy');
INSERT INTO "auth_permission" VALUES(54,15,'add_skilluse','Can add skill use');
INSERT INTO "auth_permission" VALUES(55,15,'change_skilluse','Can change skill use');
INSERT INTO "auth_permission" VALUES(56,15,'delete_skilluse','Can delete skill use');
INSERT INTO "auth_permission" VALUES(57,15,'view_skilluse','Can view skill use');
INSERT INTO "auth_permission" VALUES(58,16,'add_skillversion','Can add skill version');
INSERT INTO "auth_permission" VALUES(59,16,'change_skillversion','Can change skill version');
INSERT INTO "auth_permission" VALUES(60,16,'delete_skillversion','Can delete skill version');
INSERT INTO "auth_permission" VALUES(61,16,'view_skillversion','Can view skill version');
INSERT INTO "auth_permission" VALUES(62,17,'add_sourcefile','Can add source file');
INSERT INTO "auth_permission" VALUES(63,17,'change_sourcefile','Can change source file');
INSERT INTO "auth_permission" VALUES(64,17,'delete_sourcefile','Can delete source file');
INSERT INTO "auth_permission" VALUES(65,17,'view_sourcefile','Can view source file');
INSERT INTO "auth_permission" VALUES(66,18,'add_toollog','Can add tool log');
INSERT INTO "auth_permission" VALUES(67,18,'change_toollog','Can change tool log');
INSERT INTO "auth_permission" VALUES(68,18,'delete_toollog','Can delete tool log');
INSERT INTO "auth_permission" VALUES(69,18,'view_toollog','Can view tool log');
INSERT INTO "auth_permission" VALUES(70,19,'add_violation','Can add violation');
INSERT INTO "auth_permission" VALUES(71,19,'change_violation','Can change violation');
INSERT INTO "auth_permission" VALUES(72,19,'delete_violation','Can delete violation');
INSERT INTO "auth_permission" VALUES(73,19,'view_violation','Can view violation');
INSERT INTO "auth_permission" VALUES(74,20,'add_watcheduse','Can add watched use');
INSERT INTO "auth_permission" VALUES(75,20,'change_watcheduse','Can change watched use');
INSERT INTO "auth_permission" VALUES(76,20,'delete_watcheduse','Can delete watched use');
INSERT INTO "auth_permission" VALUES(77,20,'view_watcheduse','Can view watched use');
INSERT INTO "auth_permission" VALUES(78,21,'add_event','Can add event');
INSERT INTO "auth_permission" VALUES(79,21,'change_event','Can change event');
INSERT INTO "auth_permission" VALUES(80,21,'delete_event','Can delete event');
INSERT INTO "auth_permission" VALUES(81,21,'view_event','Can view event');
INSERT INTO "auth_permission" VALUES(82,22,'add_guard','Can add guard');
INSERT INTO "auth_permission" VALUES(83,22,'change_guard','Can change guard');
INSERT INTO "auth_permission" VALUES(84,22,'delete_guard','Can delete guard');
INSERT INTO "auth_permission" VALUES(85,22,'view_guard','Can view guard');
INSERT INTO "auth_permission" VALUES(86,23,'add_job','Can add job');
INSERT INTO "auth_permission" VALUES(87,23,'change_job','Can change job');
INSERT INTO "auth_permission" VALUES(88,23,'delete_job','Can delete job');
INSERT INTO "auth_permission" VALUES(89,23,'view_job','Can view job');
INSERT INTO "auth_permission" VALUES(90,24,'add_message','Can add message');
INSERT INTO "auth_permission" VALUES(91,24,'change_message','Can change message');
INSERT INTO "auth_permission" VALUES(92,24,'delete_message','Can delete message');
INSERT INTO "auth_permission" VALUES(93,24,'view_message','Can view message');
INSERT INTO "auth_permission" VALUES(94,25,'add_project','Can add project');
INSERT INTO "auth_permission" VALUES(95,25,'change_project','Can change project');
INSERT INTO "auth_permission" VALUES(96,25,'delete_project','Can delete project');
INSERT INTO "auth_permission" VALUES(97,25,'view_project','Can view project');
INSERT INTO "auth_permission" VALUES(98,26,'add_correction','Can add correction');
INSERT INTO "auth_permission" VALUES(99,26,'change_correction','Can change correction');
INSERT INTO "auth_permission" VALUES(100,26,'delete_correction','Can delete correction');
INSERT INTO "auth_permission" VALUES(101,26,'view_correction','Can view correction');
INSERT INTO "auth_permission" VALUES(102,27,'add_projectfolder','Can add project folder');
INSERT INTO "auth_permission" VALUES(103,27,'change_projectfolder','Can change project folder');
INSERT INTO "auth_permission" VALUES(104,27,'delete_projectfolder','Can delete project folder');
INSERT INTO "auth_permission" VALUES(105,27,'view_projectfolder','Can view project folder');
INSERT INTO "auth_permission" VALUES(106,28,'add_proof','Can add proof');
INSERT INTO "auth_permission" VALUES(107,28,'change_proof','Can change proof');
INSERT INTO "auth_permission" VALUES(108,28,'delete_proof','Can delete proof');
INSERT INTO "auth_permission" VALUES(109,28,'view_proof','Can view proof');
INSERT INTO "auth_permission" VALUES(110,29,'add_profile','Can add profile');
INSERT INTO "auth_permission" VALUES(111,29,'change_profile','Can change profile');
INSERT INTO "auth_permission" VALUES(112,29,'delete_profile','Can delete profile');
INSERT INTO "auth_permission" VALUES(113,29,'view_profile','Can view profile');
INSERT INTO "auth_permission" VALUES(114,30,'add_rulepredicate','Can add rule predicate');
INSERT INTO "auth_permission" VALUES(115,30,'change_rulepredicate','Can change rule predicate');
INSERT INTO "auth_permission" VALUES(116,30,'delete_rulepredicate','Can delete rule predicate');
INSERT INTO "auth_permission" VALUES(117,30,'view_rulepredicate','Can view rule predicate');
INSERT INTO "auth_permission" VALUES(118,32,'add_actionlog','Can add action log');
INSERT INTO "auth_permission" VALUES(119,32,'change_actionlog','Can change action log');
INSERT INTO "auth_permission" VALUES(120,32,'delete_actionlog','Can delete action log');
INSERT INTO "auth_permission" VALUES(121,32,'view_actionlog','Can view action log');
INSERT INTO "auth_permission" VALUES(122,33,'add_excuse','Can add excuse');
INSERT INTO "auth_permission" VALUES(123,33,'change_excuse','Can change excuse');
INSERT INTO "auth_permission" VALUES(124,33,'delete_excuse','Can delete excuse');
INSERT INTO "auth_permission" VALUES(125,33,'view_excuse','Can view excuse');
INSERT INTO "auth_permission" VALUES(126,36,'add_repeat','Can add repeat');
INSERT INTO "auth_permission" VALUES(127,36,'change_repeat','Can change repeat');
INSERT INTO "auth_permission" VALUES(128,36,'delete_repeat','Can delete repeat');
INSERT INTO "auth_permission" VALUES(129,36,'view_repeat','Can view repeat');
INSERT INTO "auth_permission" VALUES(130,37,'add_quote','Can add quote');
INSERT INTO "auth_permission" VALUES(131,37,'change_quote','Can change quote');
INSERT INTO "auth_permission" VALUES(132,37,'delete_quote','Can delete quote');
INSERT INTO "auth_permission" VALUES(133,37,'view_quote','Can view quote');
INSERT INTO "auth_permission" VALUES(134,39,'add_reviewbranch','Can add review branch');
INSERT INTO "auth_permission" VALUES(135,39,'change_reviewbranch','Can change review branch');
INSERT INTO "auth_permission" VALUES(136,39,'delete_reviewbranch','Can delete review branch');
INSERT INTO "auth_permission" VALUES(137,39,'view_reviewbranch','Can view review branch');
INSERT INTO "auth_permission" VALUES(138,40,'add_watch','Can add watch');
INSERT INTO "auth_permission" VALUES(139,40,'change_watch','Can change watch');
INSERT INTO "auth_permission" VALUES(140,40,'delete_watch','Can delete watch');
INSERT INTO "auth_permission" VALUES(141,40,'view_watch','Can view watch');
INSERT INTO "auth_permission" VALUES(142,41,'add_mark','Can add mark');
INSERT INTO "auth_permission" VALUES(143,41,'change_mark','Can change mark');
INSERT INTO "auth_permission" VALUES(144,41,'delete_mark','Can delete mark');
INSERT INTO "auth_permission" VALUES(145,41,'view_mark','Can view mark');
INSERT INTO "auth_permission" VALUES(146,42,'add_patternrun','Can add pattern run');
INSERT INTO "auth_permission" VALUES(147,42,'change_patternrun','Can change pattern run');
INSERT INTO "auth_permission" VALUES(148,42,'delete_patternrun','Can delete pattern run');
INSERT INTO "auth_permission" VALUES(149,42,'view_patternrun','Can view pattern run');
INSERT INTO "auth_permission" VALUES(150,43,'add_contract','Can add change contract');
INSERT INTO "auth_permission" VALUES(151,43,'change_contract','Can change change contract');
INSERT INTO "auth_permission" VALUES(152,43,'delete_contract','Can delete change contract');
INSERT INTO "auth_permission" VALUES(153,43,'view_contract','Can view change contract');
INSERT INTO "auth_permission" VALUES(154,44,'add_contractresult','Can add contract result');
INSERT INTO "auth_permission" VALUES(155,44,'change_contractresult','Can change contract result');
INSERT INTO "auth_permission" VALUES(156,44,'delete_contractresult','Can delete contract result');
INSERT INTO "auth_permission" VALUES(157,44,'view_contractresult','Can view contract result');
INSERT INTO "auth_permission" VALUES(158,45,'add_learning','Can add learning');
INSERT INTO "auth_permission" VALUES(159,45,'change_learning','Can change learning');
INSERT INTO "auth_permission" VALUES(160,45,'delete_learning','Can delete learning');
INSERT INTO "auth_permission" VALUES(161,45,'view_learning','Can view learning');
INSERT INTO "auth_permission" VALUES(162,46,'add_lesson','Can add lesson');
INSERT INTO "auth_permission" VALUES(163,46,'change_lesson','Can change lesson');
INSERT INTO "auth_permission" VALUES(164,46,'delete_lesson','Can delete lesson');
INSERT INTO "auth_permission" VALUES(165,46,'view_lesson','Can view lesson');
INSERT INTO "auth_permission" VALUES(166,47,'add_pattern','Can add pattern');
INSERT INTO "auth_permission" VALUES(167,47,'change_pattern','Can change pattern');
INSERT INTO "auth_permission" VALUES(168,47,'delete_pattern','Can delete pattern');
INSERT INTO "auth_permission" VALUES(169,47,'view_pattern','Can view pattern');
INSERT INTO "auth_permission" VALUES(170,48,'add_patternevidence','Can add pattern evidence');
INSERT INTO "auth_permission" VALUES(171,48,'change_patternevidence','Can change pattern evidence');
INSERT INTO "auth_permission" VALUES(172,48,'delete_patternevidence','Can delete pattern evidence');
INSERT INTO "auth_permission" VALUES(173,48,'view_patternevidence','Can view pattern evidence');
INSERT INTO "auth_permission" VALUES(174,49,'add_scoredrun','Can add scored run');
INSERT INTO "auth_permission" VALUES(175,49,'change_scoredrun','Can change scored run');
INSERT INTO "auth_permission" VALUES(176,49,'delete_scoredrun','Can delete scored run');
INSERT INTO "auth_permission" VALUES(177,49,'view_scoredrun','Can view scored run');
INSERT INTO "auth_permission" VALUES(178,50,'add_importedrow','Can add imported row');
INSERT INTO "auth_permission" VALUES(179,50,'change_importedrow','Can change imported row');
INSERT INTO "auth_permission" VALUES(180,50,'delete_importedrow','Can delete imported row');
INSERT INTO "auth_permission" VALUES(181,50,'view_importedrow','Can view imported row');
INSERT INTO "auth_permission" VALUES(182,51,'add_logentry','Can add log entry');
INSERT INTO "auth_permission" VALUES(183,51,'change_logentry','Can change log entry');
INSERT INTO "auth_permission" VALUES(184,51,'delete_logentry','Can delete log entry');
INSERT INTO "auth_permission" VALUES(185,51,'view_logentry','Can view log entry');
INSERT INTO "auth_permission" VALUES(186,52,'add_permission','Can add permission');
INSERT INTO "auth_permission" VALUES(187,52,'change_permission','Can change permission');
INSERT INTO "auth_permission" VALUES(188,52,'delete_permission','Can delete permission');
INSERT INTO "auth_permission" VALUES(189,52,'view_permission','Can view permission');
INSERT INTO "auth_permission" VALUES(190,53,'add_group','Can add group');
INSERT INTO "auth_permission" VALUES(191,53,'change_group','Can change group');
INSERT INTO "auth_permission" VALUES(192,53,'delete_group','Can delete group');
INSERT INTO "auth_permission" VALUES(193,53,'view_group','Can view group');
INSERT INTO "auth_permission" VALUES(194,54,'add_user','Can add user');
INSERT INTO "auth_permission" VALUES(195,54,'change_user','Can change user');
INSERT INTO "auth_permission" VALUES(196,54,'delete_user','Can delete user');
INSERT INTO "auth_permission" VALUES(197,54,'view_user','Can view user');
INSERT INTO "auth_permission" VALUES(198,55,'add_contenttype','Can add content type');
INSERT INTO "auth_permission" VALUES(199,55,'change_contenttype','Can change content type');
INSERT INTO "auth_permission" VALUES(200,55,'delete_contenttype','Can delete content type');
INSERT INTO "auth_permission" VALUES(201,55,'view_contenttype','Can view content type');
INSERT INTO "auth_permission" VALUES(202,56,'add_session','Can add session');
INSERT INTO "auth_permission" VALUES(203,56,'change_session','Can change session');
INSERT INTO "auth_permission" VALUES(204,56,'delete_session','Can delete session');
INSERT INTO "auth_permission" VALUES(205,56,'view_session','Can view session');
INSERT INTO "auth_permission" VALUES(206,57,'add_dbtaskresult','Can add Task Result');
INSERT INTO "auth_permission" VALUES(207,57,'change_dbtaskresult','Can change Task Result');
INSERT INTO "auth_permission" VALUES(208,57,'delete_dbtaskresult','Can delete Task Result');
INSERT INTO "auth_permission" VALUES(209,57,'view_dbtaskresult','Can view Task Result');
CREATE TABLE "auth_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "is_superuser" bool NOT NULL, "username" varchar(150) NOT NULL UNIQUE, "last_name" varchar(150) NOT NULL, "email" varchar(254) NOT NULL, "is_staff" bool NOT NULL, "is_active" bool NOT NULL, "date_joined" datetime NOT NULL, "first_name" varchar(150) NOT NULL);
INSERT INTO "auth_user" VALUES(1,'pbkdf2_sha256$1000000$aIWAfO2hIyF1ouxX7rxgKi$XvV/200dnGrla8gtdqYNcn8RsZaNsSrYL25HiMzNhxI=','2026-12-25 21:04:01.071207',1,'ada','','',1,1,'2026-12-25 21:03:59.761581','');
INSERT INTO "auth_user" VALUES(2,'!E6JTAJx3HnRjhwVI8xAxgdijoHPxPWPeQHejzDcf',NULL,0,'bo','','',1,1,'2026-12-25 21:04:01.089816','');
CREATE TABLE "auth_user_groups" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "auth_user_groups" VALUES(1,2,1);
CREATE TABLE "auth_user_user_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "auth_user_user_permissions" VALUES(1,2,41);
CREATE TABLE "django_admin_log" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "object_id" text NULL, "object_repr" varchar(200) NOT NULL, "action_flag" smallint unsigned NOT NULL CHECK ("action_flag" >= 0), "change_message" text NOT NULL, "content_type_id" integer NULL REFERENCES "django_content_type" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "action_time" datetime NOT NULL);
INSERT INTO "django_admin_log" VALUES(1,'4','Guests',1,'[{"added": {}}]',53,1,'2026-12-25 21:04:01.086239');
CREATE TABLE "django_content_type" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app_label" varchar(100) NOT NULL, "model" varchar(100) NOT NULL);
INSERT INTO "django_content_type" VALUES(1,'tracker','skill');
INSERT INTO "django_content_type" VALUES(2,'tracker','issue');
INSERT INTO "django_content_type" VALUES(3,'tracker','capturerun');
INSERT INTO "django_content_type" VALUES(4,'tracker','cataloguelock');
INSERT INTO "django_content_type" VALUES(5,'tracker','conversation');
INSERT INTO "django_content_type" VALUES(6,'tracker','forgotten');
INSERT INTO "django_content_type" VALUES(7,'tracker','modelcall');
INSERT INTO "django_content_type" VALUES(8,'tracker','modelreply');
INSERT INTO "django_content_type" VALUES(9,'tracker','policychange');
INSERT INTO "django_content_type" VALUES(10,'tracker','proposal');
INSERT INTO "django_content_type" VALUES(11,'tracker','proposalitem');
INSERT INTO "django_content_type" VALUES(12,'tracker','signinattempt');
INSERT INTO "django_content_type" VALUES(13,'tracker','skillalias');
INSERT INTO "django_content_type" VALUES(14,'tracker','skillcopy');
INSERT INTO "django_content_type" VALUES(15,'tracker','skilluse');
INSERT INTO "django_content_type" VALUES(16,'tracker','skillversion');
INSERT INTO "django_content_type" VALUES(17,'tracker','sourcefile');
INSERT INTO "django_content_type" VALUES(18,'tracker','toollog');
INSERT INTO "django_content_type" VALUES(19,'tracker','violation');
INSERT INTO "django_content_type" VALUES(20,'tracker','watcheduse');
INSERT INTO "django_content_type" VALUES(21,'tracker','event');
INSERT INTO "django_content_type" VALUES(22,'tracker','guard');
INSERT INTO "django_content_type" VALUES(23,'tracker','job');
INSERT INTO "django_content_type" VALUES(24,'tracker','message');
INSERT INTO "django_content_type" VALUES(25,'tracker','project');
INSERT INTO "django_content_type" VALUES(26,'tracker','correction');
INSERT INTO "django_content_type" VALUES(27,'tracker','projectfolder');
INSERT INTO "django_content_type" VALUES(28,'tracker','proof');
INSERT INTO "django_content_type" VALUES(29,'tracker','profile');
INSERT INTO "django_content_type" VALUES(30,'tracker','rulepredicate');
INSERT INTO "django_content_type" VALUES(31,'tracker','submission');
INSERT INTO "django_content_type" VALUES(32,'tracker','actionlog');
INSERT INTO "django_content_type" VALUES(33,'tracker','excuse');
INSERT INTO "django_content_type" VALUES(34,'tracker','livewatch');
INSERT INTO "django_content_type" VALUES(35,'tracker','firing');
INSERT INTO "django_content_type" VALUES(36,'tracker','repeat');
INSERT INTO "django_content_type" VALUES(37,'tracker','quote');
INSERT INTO "django_content_type" VALUES(38,'tracker','decision');
INSERT INTO "django_content_type" VALUES(39,'tracker','reviewbranch');
INSERT INTO "django_content_type" VALUES(40,'tracker','watch');
INSERT INTO "django_content_type" VALUES(41,'tracker','mark');
INSERT INTO "django_content_type" VALUES(42,'audit','patternrun');
INSERT INTO "django_content_type" VALUES(43,'audit','contract');
INSERT INTO "django_content_type" VALUES(44,'audit','contractresult');
INSERT INTO "django_content_type" VALUES(45,'audit','learning');
INSERT INTO "django_content_type" VALUES(46,'audit','lesson');
INSERT INTO "django_content_type" VALUES(47,'audit','pattern');
INSERT INTO "django_content_type" VALUES(48,'audit','patternevidence');
INSERT INTO "django_content_type" VALUES(49,'audit','scoredrun');
INSERT INTO "django_content_type" VALUES(50,'audit','importedrow');
INSERT INTO "django_content_type" VALUES(51,'admin','logentry');
INSERT INTO "django_content_type" VALUES(52,'auth','permission');
INSERT INTO "django_content_type" VALUES(53,'auth','group');
INSERT INTO "django_content_type" VALUES(54,'auth','user');
INSERT INTO "django_content_type" VALUES(55,'contenttypes','contenttype');
INSERT INTO "django_content_type" VALUES(56,'sessions','session');
INSERT INTO "django_content_type" VALUES(57,'django_tasks_database','dbtaskresult');
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2026-12-25 21:03:52.176918');
INSERT INTO "django_migrations" VALUES(2,'auth','0001_initial','2026-12-25 21:03:52.192838');
INSERT INTO "django_migrations" VALUES(3,'admin','0001_initial','2026-12-25 21:03:52.201896');
INSERT INTO "django_migrations" VALUES(4,'admin','0002_logentry_remove_auto_add','2026-12-25 21:03:52.213474');
INSERT INTO "django_migrations" VALUES(5,'admin','0003_logentry_add_action_flag_choices','2026-12-25 21:03:52.222820');
INSERT INTO "django_migrations" VALUES(6,'tracker','0001_core_tables','2026-12-25 21:03:52.228906');
INSERT INTO "django_migrations" VALUES(7,'tracker','0002_correction_loop','2026-12-25 21:03:53.454385');
INSERT INTO "django_migrations" VALUES(8,'tracker','0003_watches_and_repeats','2026-12-25 21:03:54.185009');
INSERT INTO "django_migrations" VALUES(9,'audit','0001_initial','2026-12-25 21:03:54.547320');
INSERT INTO "django_migrations" VALUES(10,'audit','0002_patterns_and_ledgers','2026-12-25 21:03:54.601601');
INSERT INTO "django_migrations" VALUES(11,'contenttypes','0002_remove_content_type_name','2026-12-25 21:03:54.666444');
INSERT INTO "django_migrations" VALUES(12,'auth','0002_alter_permission_name_max_length','2026-12-25 21:03:54.679512');
INSERT INTO "django_migrations" VALUES(13,'auth','0003_alter_user_email_max_length','2026-12-25 21:03:54.692227');
INSERT INTO "django_migrations" VALUES(14,'auth','0004_alter_user_username_opts','2026-12-25 21:03:54.699663');
INSERT INTO "django_migrations" VALUES(15,'auth','0005_alter_user_last_login_null','2026-12-25 21:03:54.712624');
INSERT INTO "django_migrations" VALUES(16,'auth','0006_require_contenttypes_0002','2026-12-25 21:03:54.713324');
INSERT INTO "django_migrations" VALUES(17,'auth','0007_alter_validators_add_error_messages','2026-12-25 21:03:54.722999');
INSERT INTO "django_migrations" VALUES(18,'auth','0008_alter_user_username_max_length','2026-12-25 21:03:54.738495');
INSERT INTO "django_migrations" VALUES(19,'auth','0009_alter_user_last_name_max_length','2026-12-25 21:03:54.752218');
INSERT INTO "django_migrations" VALUES(20,'auth','0010_alter_group_name_max_length','2026-12-25 21:03:54.765401');
INSERT INTO "django_migrations" VALUES(21,'auth','0011_update_proxy_permissions','2026-12-25 21:03:54.807258');
INSERT INTO "django_migrations" VALUES(22,'auth','0012_alter_user_first_name_max_length','2026-12-25 21:03:54.820070');
INSERT INTO "django_migrations" VALUES(23,'django_tasks_database','0001_initial','2026-12-25 21:03:54.822999');
INSERT INTO "django_migrations" VALUES(24,'django_tasks_database','0002_alter_dbtaskresult_options','2026-12-25 21:03:54.826053');
INSERT INTO "django_migrations" VALUES(25,'django_tasks_database','0003_dbtaskresult_enqueued_at_dbtaskresult_finished_at','2026-12-25 21:03:54.838706');
INSERT INTO "django_migrations" VALUES(26,'django_tasks_database','0004_dbtaskresult_started_at','2026-12-25 21:03:54.842884');
INSERT INTO "django_migrations" VALUES(27,'django_tasks_database','0005_alter_dbtaskresult_priority_and_more','2026-12-25 21:03:54.860000');
INSERT INTO "django_migrations" VALUES(28,'django_tasks_database','0006_alter_dbtaskresult_args_kwargs_and_more','2026-12-25 21:03:54.883291');
INSERT INTO "django_migrations" VALUES(29,'django_tasks_database','0007_add_separate_results_fields','2026-12-25 21:03:54.890561');
INSERT INTO "django_migrations" VALUES(30,'django_tasks_database','0008_separate_results_field','2026-12-25 21:03:54.936449');
INSERT INTO "django_migrations" VALUES(31,'django_tasks_database','0009_remove_results_field','2026-12-25 21:03:54.947832');
INSERT INTO "django_migrations" VALUES(32,'django_tasks_database','0010_alter_dbtaskresult_status','2026-12-25 21:03:54.964374');
INSERT INTO "django_migrations" VALUES(33,'django_tasks_database','0011_rename_complete_status','2026-12-25 21:03:55.197337');
INSERT INTO "django_migrations" VALUES(34,'django_tasks_database','0012_add_separate_exception_fields','2026-12-25 21:03:55.217828');
INSERT INTO "django_migrations" VALUES(35,'django_tasks_database','0013_separate_exception_fields','2026-12-25 21:03:55.262513');
INSERT INTO "django_migrations" VALUES(36,'django_tasks_database','0014_remove_dbtaskresult_exception_data','2026-12-25 21:03:55.273811');
INSERT INTO "django_migrations" VALUES(37,'django_tasks_database','0015_correctly_order_run_after','2026-12-25 21:03:55.278165');
INSERT INTO "django_migrations" VALUES(38,'django_tasks_database','0016_remove_dbtaskresult_django_task_new_ordering_idx_and_more','2026-12-25 21:03:55.393073');
INSERT INTO "django_migrations" VALUES(39,'django_tasks_database','0017_dbtaskresult_metadata','2026-12-25 21:03:55.405953');
INSERT INTO "django_migrations" VALUES(40,'django_tasks_database','0018_rename_succeeded_status','2026-12-25 21:03:55.467549');
INSERT INTO "django_migrations" VALUES(41,'django_tasks_database','0019_rename_django_task_new_ordering_idx_tasks_db_new_ordering_idx_and_more','2026-12-25 21:03:55.507261');
INSERT INTO "django_migrations" VALUES(42,'django_tasks_database','0020_update_db_task_result_ordering','2026-12-25 21:03:55.519515');
INSERT INTO "django_migrations" VALUES(43,'django_tasks_database','0021_conditional_partial_index_ordering','2026-12-25 21:03:55.527872');
INSERT INTO "django_migrations" VALUES(44,'sessions','0001_initial','2026-12-25 21:03:55.531133');
INSERT INTO "django_migrations" VALUES(45,'tracker','0004_predicate_jobs','2026-12-25 21:03:55.555977');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
INSERT INTO "django_session" VALUES('uv0wf41wtkf6xc6p47p6l8qwx15gfqi7','.eJxVjMsOwiAQRf-FtSFQ3i7d-w2EYQapGkhKuzL-uzbpQrf3nHNfLKZtrXEbtMQZ2ZlJdvrdIOUHtR3gPbVb57m3dZmB7wo_6ODXjvS8HO7fQU2jfutAYpLoHThjyKMHAgUhWyrZi0n7IrNO1kIpGAQY0MoQkSxakLBSOfb-APsqOGw:1xhCSH:cD4w9nkxbU-9LL2P_YOoY_FTBNvIeWZez-3pl5CsYgs','2027-01-08 21:04:01.074503');
CREATE TABLE "django_tasks_database_dbtaskresult" ("id" char(32) NOT NULL PRIMARY KEY, "args_kwargs" text NOT NULL CHECK ((JSON_VALID("args_kwargs") OR "args_kwargs" IS NULL)), "priority" integer NOT NULL, "task_path" text NOT NULL, "queue_name" varchar(32) NOT NULL, "backend_name" varchar(32) NOT NULL, "run_after" datetime NOT NULL, "enqueued_at" datetime NOT NULL, "finished_at" datetime NULL, "started_at" datetime NULL, "return_value" text NULL CHECK ((JSON_VALID("return_value") OR "return_value" IS NULL)), "exception_class_path" text NOT NULL, "traceback" text NOT NULL, "worker_ids" text NOT NULL CHECK ((JSON_VALID("worker_ids") OR "worker_ids" IS NULL)), "status" varchar(10) NOT NULL, CONSTRAINT "priority_range" CHECK ("priority" BETWEEN -100 AND 100));
INSERT INTO "django_tasks_database_dbtaskresult" VALUES('d5092f1ffbab4de281e12c65cdebd2d1','{"args": [1], "kwargs": {}}',0,'tracker.tasks.run_job','default','default','9999-01-01 00:00:00','2026-12-25 21:03:59.155669','2026-12-25 21:03:59.202126','2026-12-25 21:03:59.177387',NULL,'','','["keZI9Q1gTUT33r9J3ls5vCcHiLSguxvB"]','SUCCESSFUL');
CREATE TABLE "issues" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "skill_name" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "title" text NOT NULL, "what_to_change" text NULL, "status" varchar(16) DEFAULT 'open' NOT NULL, "date_filed" date DEFAULT (CURRENT_DATE) NOT NULL, "archived_at" datetime NULL, "area" varchar(100) DEFAULT '' NOT NULL, "base_count" integer DEFAULT 1 NOT NULL, "cause" text DEFAULT '' NOT NULL, "closed_at" datetime NULL, "closed_reason" varchar(16) DEFAULT '' NOT NULL, "count" integer DEFAULT 1 NOT NULL, "details" text NULL CHECK ((JSON_VALID("details") OR "details" IS NULL)), "entry_type" varchar(16) DEFAULT 'learning' NOT NULL, "expected" text DEFAULT '' NOT NULL, "external_id" varchar(200) DEFAULT '' NOT NULL, "filed_at" datetime NULL, "gap" varchar(16) DEFAULT '' NOT NULL, "kind" varchar(16) DEFAULT 'user' NOT NULL, "last_heard_at" datetime NULL, "likely_fixed" bool DEFAULT 0 NOT NULL, "pattern_key" varchar(200) DEFAULT '' NOT NULL, "prevention" text DEFAULT '' NOT NULL, "priority" varchar(16) DEFAULT 'medium' NOT NULL, "reopened_at" datetime NULL, "rollback" text DEFAULT '' NOT NULL, "rule_class" varchar(16) DEFAULT 'judgmental' NOT NULL, "saved_at" datetime NULL, "scenario" text DEFAULT '' NOT NULL, "snoozed_until" datetime NULL, "verification" text DEFAULT '' NOT NULL, "watch" text DEFAULT '' NOT NULL, "watch_match" varchar(200) DEFAULT '' NOT NULL, "written_rule" text DEFAULT '' NOT NULL, "project_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED, "closing_proof_id" bigint NULL REFERENCES "tracker_proof" ("id") DEFERRABLE INITIALLY DEFERRED, "base_source" varchar(50) DEFAULT '' NOT NULL, "conflicts_with_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "merged_into_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "ck_issues_status" CHECK ("status" IN ('open', 'closed')));
INSERT INTO "issues" VALUES(1,'deps','Always use pnpm here','Trigger: Adding a package
The person said: "no, always use pnpm here, because the Zanzibar contract forbids npm"
Wanted: Always use pnpm here.','open','2026-12-25',NULL,'process',0,'',NULL,'',2,NULL,'learning','Always use pnpm here.','','2026-12-25 21:03:56.136565','missing','user','2026-12-25 20:04:00.097609',0,'','','medium','2026-12-25 21:03:58.869456','','judgmental',NULL,'Adding a package',NULL,'','Adding a package: a command, diff or reply goes against “Always use pnpm here”.','yarn add','',1,NULL,'',NULL,NULL);
INSERT INTO "issues" VALUES(2,'deps','Commit the lockfile with every upgrade','Trigger: Adding a package
The person said: "no, commit the lockfile with every upgrade"
Wanted: Commit the lockfile with every upgrade.','open','2026-12-25',NULL,'process',0,'',NULL,'',1,NULL,'learning','Commit the lockfile with every upgrade.','','2026-12-25 21:03:56.170147','missing','user','2026-12-25 20:04:00.098351',0,'','','medium',NULL,'','judgmental',NULL,'Adding a package',NULL,'','','','',2,NULL,'',NULL,NULL);
INSERT INTO "issues" VALUES(3,'deps','Pin the okapi client to an exact version','Trigger: Adding a package
The person said: "no, pin the Okapi client to an exact version"
Wanted: Pin the okapi client to an exact version.','closed','2026-12-25',NULL,'process',0,'','2026-12-25 21:03:57.579471','proven',1,NULL,'learning','Pin the okapi client to an exact version.','','2026-12-25 21:03:56.187540','missing','user','2026-12-25 20:04:07.095908',0,'','','medium',NULL,'','judgmental','2026-12-25 21:03:56.983301','Adding a package',NULL,'','Adding a package: a command, diff or reply goes against “Pin the okapi client to an exact version”.','','',1,2,'',NULL,NULL);
INSERT INTO "issues" VALUES(4,'deps','Keep the changelog sorted from now on, always','The person said: "please keep the changelog sorted from now on, always"
Wanted: Keep the changelog sorted from now on, always.','closed','2026-12-25',NULL,'docs',0,'','2026-12-25 21:03:59.015135','withdrawn',1,NULL,'learning','Keep the changelog sorted from now on, always.','','2026-12-25 21:03:58.190372','','user',NULL,0,'','','medium',NULL,'','judgmental',NULL,'',NULL,'','','','',1,NULL,'',NULL,NULL);
INSERT INTO "issues" VALUES(5,'deps','Never page the on-call team for a warning','The person said: "never page the on-call team for a warning"
Wanted: Never page the on-call team for a warning.','open','2026-12-25',NULL,'',0,'',NULL,'',2,NULL,'learning','Never page the on-call team for a warning.','','2026-12-25 21:03:58.524417','','user','2026-12-25 21:03:58.560590',0,'','','medium',NULL,'','mechanical',NULL,'',NULL,'','','','',3,NULL,'',NULL,NULL);
INSERT INTO "issues" VALUES(6,'deps','wake nobody for mere warnings','The person said: "wake nobody for mere warnings"
Wanted: wake nobody for mere warnings.','closed','2026-12-25',NULL,'',0,'','2026-12-25 21:03:58.602547','merged',1,NULL,'learning','wake nobody for mere warnings.','','2026-12-25 21:03:58.580543','','user','2026-12-25 21:03:58.560590',0,'','','medium',NULL,'','mechanical',NULL,'',NULL,'','','','',3,NULL,'',NULL,5);
INSERT INTO "issues" VALUES(7,'deps','Commit the lockfile with every upgrade','Seen 2 times in 2 repositories of 2 products: Adding a package: Commit the lockfile with every upgrade
Wanted: Commit the lockfile with every upgrade','open','2026-12-25',NULL,'',2,'Adding a package: Commit the lockfile with every upgrade',NULL,'',2,NULL,'learning','Commit the lockfile with every upgrade','','2026-12-25 21:04:01.229566','','reality',NULL,0,'','','medium',NULL,'','judgmental',NULL,'Commit the lockfile with every upgrade',NULL,'','Commit the lockfile with every upgrade','','',NULL,NULL,'',NULL,NULL);
INSERT INTO "issues" VALUES(8,'CLAUDE.md@shop','Never stash','','open','2026-12-25',NULL,'',1,'',NULL,'',1,NULL,'learning','','','2026-12-25 21:04:01.357934','','user',NULL,0,'','','medium',NULL,'','judgmental','2026-12-25 21:04:01.406134','',NULL,'','','','',1,NULL,'',NULL,NULL);
INSERT INTO "issues" VALUES(9,'pages','Always give images an alt text','The person said: "always give images an alt text"
Wanted: Always give images an alt text.','open','2026-12-25',NULL,'',0,'',NULL,'',1,NULL,'learning','Always give images an alt text.','','2026-12-25 21:04:01.953466','','user','2026-12-25 21:04:01.933808',0,'','','medium',NULL,'','mechanical',NULL,'',NULL,'','','','',3,NULL,'',NULL,NULL);
INSERT INTO "issues" VALUES(10,'CLAUDE.md@journal','Run the migrations before the deploy','**Logged**: 2025-03-01T10:00:00Z
**Priority**: high
**Status**: pending

### Summary
Run the migrations before the deploy','open','2025-03-01',NULL,'',1,'',NULL,'',1,'{"ledger": {"status": "pending"}}','learning','','LRN-20250301-001','2025-03-01 10:00:00','','user','2025-03-01 10:00:00',0,'','','high',NULL,'','judgmental',NULL,'',NULL,'','','','',2,NULL,'ledger entries',NULL,NULL);
CREATE TABLE "skills" ("skill_name" varchar(255) NOT NULL PRIMARY KEY, "what_it_does" text NULL, "stage" varchar(16) NULL, "open_issues" integer DEFAULT 0 NOT NULL, "last_updated" date NULL, "identity" varchar(40) DEFAULT '' NOT NULL, "kind" varchar(16) DEFAULT 'skill' NOT NULL, "relative_path" text DEFAULT '' NOT NULL, "scope" varchar(255) DEFAULT '' NOT NULL, "scope_kind" varchar(16) DEFAULT '' NOT NULL, "merged_into_id" varchar(255) NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "project_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "ck_skills_stage" CHECK ("stage" IN ('planned', 'live')));
INSERT INTO "skills" VALUES('deps','Add, remove and upgrade npm packages and dependencies.','live',4,'2026-12-25','a9d71e349515678cbc7416edb873ff59de4c9b9a','skill','.claude/skills/deps/SKILL.md','ada','user',NULL,NULL);
INSERT INTO "skills" VALUES('packages',NULL,NULL,0,NULL,'','skill','','','','deps',NULL);
INSERT INTO "skills" VALUES('CLAUDE.md@shop','Rules for all work in shop.','planned',1,'2026-12-25','d011369b31c66405675a50971054c5f7b7497ec9','memory','CLAUDE.md','shop','project',NULL,1);
INSERT INTO "skills" VALUES('pages','Write the pages of the site.','live',1,'2026-12-25','1e5cc919c20d7728b508c45361079ed023565113','skill','.claude/skills/pages/SKILL.md','site','project',NULL,4);
INSERT INTO "skills" VALUES('notes','Write release notes.','live',0,'2026-12-25','758bc13b8b38fe94838c63c394bff950c194ca5c','skill','.claude/skills/notes/SKILL.md','ada','user',NULL,NULL);
INSERT INTO "skills" VALUES('CLAUDE.md@journal','Rules for all work in journal.','planned',1,'2026-12-25','6321a62717825126c7c799e2ea82659c069dd799','memory','CLAUDE.md','journal','project',NULL,2);
CREATE TABLE "tracker_actionlog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "subagent" varchar(200) NOT NULL, "packed" BLOB NOT NULL, "texts" varchar(64) NOT NULL, "stopped" integer NOT NULL, "hooks" text NOT NULL CHECK ((JSON_VALID("hooks") OR "hooks" IS NULL)), "conversation_id" bigint NOT NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_actionlog" VALUES(1,'',X'28B52FFD60C9045D0F00161B5E3B508BD3010842C5D61A2D6C4487C7A9D51F46D60B201DDC4C2F66B21BD3930C99A414144B74037F7852DA522629CBED62EE2B48689B64261A30F40E520050005000FD4CDDEDB66C8FFE56195FC5C1E09080423E9F2CFB609E050634085C00E180002440C6DAC83C3C19866D344F3B1485C928E88056BAA9D5E8EE643F3FE6C9DB26FC77B0D16F66C039B081B2ACAB2301854808BCED5772F3BB7EB055E903F36419C4AD61B78A7EAD9DE39E240A5A3D065ABDA580808CB56181C285A6E288B0B9BE01C564505C1C2B33FF32238AF26B5361A20B4DA5E1B2F1041D08BAC8D563757F710ADBE6D49EF3864D032212F7012242F9EB24618C4B5BCA6FFFB9FECEB5D951C6697E2A609807C05F188C8C0E0F4B644007C2E5E0AAD8FC65559185453431E1418789C8BACCCFE09192B7D9143E09D2F51994CA34A97C4C2AFC60A452E297E6345DF409C27D0F4AFE985627DD328978F0431251E1D6DA90B273ACBDBC4DB79BB7DFD2F7D924940709A5B9E5F683B3C98753F2C8743B3820509348B6012BDA53904D6CB98E62D87160B1C0E088805610407CB1C070248AD8264A260845B0E3C06281C11101AD2080F86281E1684ABDB991F16865D7851CCE361CBEBCF26BE104A61BDBD90EE02076C37E300549866B2DBA9C51476A858CAED7590D40D7A48B8F184C74023607','994d3b836e303250517073a1935fb4c5339a0638-8f096617e4bb795e',0,'{}',1);
INSERT INTO "tracker_actionlog" VALUES(2,'',X'28B52FFD604F019D0A0066D1423640A5B80D0FF2D68F8B35B7933196223F59B14C17CEC660635C6CAAFC2E6D6CAE1CBC23A1B6150F2F2DB5C85E001E3E99268161D8182D3400340033000012400298C6F13EA0D775DCF6FACBB20B5BF044D5C637CBFF5CA96827AAA2D2AAD5D60A5749694B2983C6A023D3B4FE45A2D04459863BC72F09B3F18D0B8715BE485A69E909E369B7B5A97A7545ABDE13C53B7FDE74E29A4C271285C2D0F3C20E3C408020C000051FAD152B9D7B5E8E0EF4BCE846CADE48B934DE39AB6BE544F3CFD0FC2D050398C6B9A8C06CBC23C1F56FD0D766D21FE3B025059007ADA145D78101DFAFCCC6F3B1401E5F4477E814EEBBC6A54A4592503C049048DA25BF0618638E934E158D39DF4DE1AFBBCE1D006005B417409C5833C0BD315458432118CE0E1CB2D62BE0172C0481E9C0769E760006998D617030859064B876B2CB96758CCC0A405EADDC0A7C8249871F318AE804650E','ec009469b56ac48d28a8e7460e027b2f01bf7910-ecc910dc46d1daf1',0,'{}',2);
INSERT INTO "tracker_actionlog" VALUES(3,'',X'28B52FFD6049018D0A004651423640A5B80D0FF2D68F8B3597914886637C7DB14C17CEC66063EC37563E966637578E9605EFE90EB295DD5EE902C0C327D324300C1BA3053300320033000722010CE6E1421EB76D99E677775D164601246D4DA3ADF68C54AD94C5F8619E50674AB1DC9ACA5FE0186C5C18A6751069141158CBBA3565343DE39261844EE27A632A6FFEAF92CA7AE7F3692B0C2DA7B4AC9076CEE6039146DFC771DFE6E50407020B1180F433A4B4E5996B6C1EC749B192F6C2C995F05294BD354A76FF8BDDBF523080C13C1513194DFF4064DA5BB6D59158B02B4FD7150F879C1FC5B67901AF599B0E28547938BA078D419B64AF617DA250A688444380C8845DF46378503ED71ACB58E12AE678679533F31D006005B417409C5833C0BD315458432118CE0E1CA6D62BE0172C0481E9C0769E760006818D617030859064B816B2CB937574CC0A805FABB2F23C0BA6C3F48C7225569903','ee21ec7db44ef5d5a7bfdfd7516149e6dd8abe59-dd22ae8ca6f40327',0,'{}',3);
INSERT INTO "tracker_actionlog" VALUES(4,'',X'28B52FFD604F019D0A0056D1423850A538073021B702A6F3BADF8AB4C5A6A1B1BD30EB8216A3D96B69FE95FEEF5A2791B52CA36AD77232099152E4FE3FD2065033668C6006093300330033001F0A2281CBD6F142A0D7755CE6EFA769D985E12361D2A2BA5D561FA7B48D7995F32BF5296774AB69C326C143DBB6FC45A451459A563387B30993C11D16AE2E7C92534BB1D8EF5D593FBF7EC779E9D5565A5EE3B578A3F144A451187A5ED88112080108344401FD5875BB9A5547830EF43CC9A3C7BE2873521E63FB554D2EFE8D8B1F543070D93A1917980CF65070F91F6EC69958ACA63E370507900E31BA0E0CF89C69389F1008F24D64884CE13E6F78AA542689450400C9B459EC7380D3ABD318A9FA1466E5C52C75982D031D006005B407204F2C6F90F118CAAEA1100C67070E59EB15F0038B01267460304F3B0083CCC6B0706085E039387CB2A396358CCC0A405EADDC0A7C8249871F318AE804650E','6a59f6c565fc469fdb997e3a3ee843f007e6425c-f6b0fab812427f76',0,'{}',4);
INSERT INTO "tracker_actionlog" VALUES(5,'',X'28B52FFD20E5DD0500E40992DC0016A4746F6F6CD926755F623332383433373530383662343963383862326665333535613232376530663200A5536B696C6CA4646570739090A0C0C3A0A26F6B02CB41DACBB69027B136C090C2A0A0C2C2DC0016A372756E343663666538353061303932343038656265313130306133626162643935646100A442617368B1706E706D20616464206C6566742D70616493A4A3616464A8A26F6B05E70A005004C3862E7680301600D24805186B3C4C87E919E54AAC3207','',0,'{}',5);
INSERT INTO "tracker_actionlog" VALUES(6,'',X'28B52FFD205CE1020091DC0016A4746F6F6CD926746F6F6C755F356265343063323563393363346232376163333331326635643838666634353200A5536B696C6CA464657073A4646570739090A0C0C3A0A26F6B02CB41DACBB690DAC294C090C2A0A0C2C2','',0,'{}',6);
INSERT INTO "tracker_actionlog" VALUES(7,'',X'28B52FFD20CD6D0500340992DC0016A4746F6F6CD926755F353830393036663063366338346435343966326533313364353265346131663000A5536B696C6CA4646570739090A0C0C3A0A26F6B02CB41DACBB690DACB64C090C2A0A0C2C2DC0016A372756E663238633130326138386230343162653830356139346630646137626564613200A442617368A967697420737492A3676974A5A26F6B05919A090050988EA33F1AE0B0004EA1B4754ABA40C428A7639539','',0,'{}',7);
INSERT INTO "tracker_actionlog" VALUES(8,'',X'28B52FFD209E550400740792DC0016A4746F6F6CD926755F653366386235333033333765343966306238313439333930323930363437313000A5536B696C6CA570616765739090A0C0C3A0A26F6B02CB41DACBB30CEA9104C090C2A0A0C2C2DC0016A3656E64B5656E642D313739383232393034362E36363531303100A0A0C00DAA0600507088124F18B05E5D783025419903','d7e85c1c5b34af85f77eb4ed8f61462d0aef85d1-5a66616e90d8d075',0,'{}',8);
CREATE TABLE "tracker_capturerun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "machine" varchar(32) NOT NULL, "owner" varchar(150) NOT NULL, "started_at" datetime NOT NULL, "finished_at" datetime NULL, "judge" varchar(200) NOT NULL, "summary" text NOT NULL CHECK ((JSON_VALID("summary") OR "summary" IS NULL)));
INSERT INTO "tracker_capturerun" VALUES(1,'d9505f57ce2382ed','ada','2026-12-25 21:03:55.660569','2026-12-25 21:03:56.801594','command:python3','{"files": 3, "read": 3, "unchanged": 0, "conversations": 3, "messages": 8, "bad_lines": 0, "unreadable_messages": 0, "discarded": 0, "pending": 0, "looked_in": ["/tmp/correctionloop-example/.claude/projects", "/tmp/correctionloop-example/.config/claude/projects", "/tmp/correctionloop-example/.codex/sessions", "/tmp/correctionloop-example/.codex/archived_sessions", "/tmp/correctionloop-example/.gemini/tmp", "/tmp/correctionloop-example/.cursor/projects", "/tmp/correctionloop-example/.copilot/session-state", "/tmp/correctionloop-example/.local/share/opencode"], "skipped": {}, "outcomes": {"filed": 3, "repeat": 1}, "warnings": [], "failures": []}');
INSERT INTO "tracker_capturerun" VALUES(2,'d9505f57ce2382ed','ada','2026-12-25 21:03:57.796140','2026-12-25 21:03:58.279066','local','{"files": 4, "read": 1, "unchanged": 3, "conversations": 1, "messages": 2, "bad_lines": 0, "unreadable_messages": 0, "discarded": 0, "pending": 0, "looked_in": ["/tmp/correctionloop-example/.claude/projects", "/tmp/correctionloop-example/.config/claude/projects", "/tmp/correctionloop-example/.codex/sessions", "/tmp/correctionloop-example/.codex/archived_sessions", "/tmp/correctionloop-example/.gemini/tmp", "/tmp/correctionloop-example/.cursor/projects", "/tmp/correctionloop-example/.copilot/session-state", "/tmp/correctionloop-example/.local/share/opencode"], "skipped": {}, "outcomes": {"filed": 1}, "warnings": [], "failures": []}');
INSERT INTO "tracker_capturerun" VALUES(3,'d9505f57ce2382ed','ada','2026-12-25 21:03:58.627877','2026-12-25 21:03:58.797782','local','{"files": 5, "read": 1, "unchanged": 4, "conversations": 1, "messages": 1, "bad_lines": 0, "unreadable_messages": 0, "discarded": 0, "pending": 0, "looked_in": ["/tmp/correctionloop-example/.claude/projects", "/tmp/correctionloop-example/.config/claude/projects", "/tmp/correctionloop-example/.codex/sessions", "/tmp/correctionloop-example/.codex/archived_sessions", "/tmp/correctionloop-example/.gemini/tmp", "/tmp/correctionloop-example/.cursor/projects", "/tmp/correctionloop-example/.copilot/session-state", "/tmp/correctionloop-example/.local/share/opencode"], "skipped": {}, "outcomes": {}, "warnings": [], "failures": []}');
INSERT INTO "tracker_capturerun" VALUES(4,'d9505f57ce2382ed','ada','2026-12-25 21:03:58.883780','2026-12-25 21:03:59.148379','command:python3','{"files": 5, "read": 0, "unchanged": 5, "conversations": 0, "messages": 0, "bad_lines": 0, "unreadable_messages": 0, "discarded": 0, "pending": 0, "looked_in": ["/tmp/correctionloop-example/.claude/projects", "/tmp/correctionloop-example/.config/claude/projects", "/tmp/correctionloop-example/.codex/sessions", "/tmp/correctionloop-example/.codex/archived_sessions", "/tmp/correctionloop-example/.gemini/tmp", "/tmp/correctionloop-example/.cursor/projects", "/tmp/correctionloop-example/.copilot/session-state", "/tmp/correctionloop-example/.local/share/opencode"], "skipped": {}, "outcomes": {}, "warnings": [], "failures": []}');
INSERT INTO "tracker_capturerun" VALUES(5,'d9505f57ce2382ed','ada','2026-12-25 21:04:01.427254','2026-12-25 21:04:01.586332','local','{"files": 7, "read": 2, "unchanged": 5, "conversations": 2, "messages": 2, "bad_lines": 0, "unreadable_messages": 0, "discarded": 0, "pending": 0, "looked_in": ["/tmp/correctionloop-example/.claude/projects", "/tmp/correctionloop-example/.config/claude/projects", "/tmp/correctionloop-example/.codex/sessions", "/tmp/correctionloop-example/.codex/archived_sessions", "/tmp/correctionloop-example/.gemini/tmp", "/tmp/correctionloop-example/.cursor/projects", "/tmp/correctionloop-example/.copilot/session-state", "/tmp/correctionloop-example/.local/share/opencode"], "skipped": {}, "outcomes": {}, "warnings": [], "failures": []}');
INSERT INTO "tracker_capturerun" VALUES(6,'d9505f57ce2382ed','ada','2026-12-25 21:04:01.678213','2026-12-25 21:04:01.891502','local','{"files": 8, "read": 1, "unchanged": 7, "conversations": 1, "messages": 1, "bad_lines": 0, "unreadable_messages": 0, "discarded": 0, "pending": 0, "looked_in": ["/tmp/correctionloop-example/.claude/projects", "/tmp/correctionloop-example/.config/claude/projects", "/tmp/correctionloop-example/.codex/sessions", "/tmp/correctionloop-example/.codex/archived_sessions", "/tmp/correctionloop-example/.gemini/tmp", "/tmp/correctionloop-example/.cursor/projects", "/tmp/correctionloop-example/.copilot/session-state", "/tmp/correctionloop-example/.local/share/opencode"], "skipped": {}, "outcomes": {}, "warnings": [], "failures": []}');
INSERT INTO "tracker_capturerun" VALUES(7,'d9505f57ce2382ed','ada','2026-12-25 21:04:02.229451','2026-12-25 21:04:02.374614','local','{"files": 8, "read": 0, "unchanged": 8, "conversations": 0, "messages": 0, "bad_lines": 0, "unreadable_messages": 0, "discarded": 0, "pending": 0, "looked_in": ["/tmp/correctionloop-example/.claude/projects", "/tmp/correctionloop-example/.config/claude/projects", "/tmp/correctionloop-example/.codex/sessions", "/tmp/correctionloop-example/.codex/archived_sessions", "/tmp/correctionloop-example/.gemini/tmp", "/tmp/correctionloop-example/.cursor/projects", "/tmp/correctionloop-example/.copilot/session-state", "/tmp/correctionloop-example/.local/share/opencode"], "skipped": {}, "outcomes": {}, "warnings": [], "failures": []}');
CREATE TABLE "tracker_cataloguelock" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT);
INSERT INTO "tracker_cataloguelock" VALUES(1);
CREATE TABLE "tracker_conversation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "agent" varchar(32) NOT NULL, "native_id" varchar(200) NOT NULL, "occasion" varchar(40) NOT NULL, "owner" varchar(150) NOT NULL, "title" varchar(200) NOT NULL, "branch" varchar(200) NOT NULL, "headless" bool NOT NULL, "started_at" datetime NULL, "last_at" datetime NULL, "project_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_conversation" VALUES(1,'994d3b836e303250517073a1935fb4c5339a0638','claude-code','session-checkout','ab8f375687ef2d1b96d54b9d8cd3427b60c0ad7d','ada','','',0,'2026-12-25 20:03:53.095908','2026-12-25 20:04:17.095908',1);
INSERT INTO "tracker_conversation" VALUES(2,'ec009469b56ac48d28a8e7460e027b2f01bf7910','claude-code','session-basket','f669a0eeac6c011886de12a9a70173c3e42fc54f','ada','','',0,'2026-12-25 20:03:53.097609','2026-12-25 20:04:03.097609',1);
INSERT INTO "tracker_conversation" VALUES(3,'ee21ec7db44ef5d5a7bfdfd7516149e6dd8abe59','claude-code','session-blog','78ba2c6cc4a08d9cd3a46b25164670f6386d6edc','ada','','',0,'2026-12-25 20:03:53.098351','2026-12-25 20:04:03.098351',2);
INSERT INTO "tracker_conversation" VALUES(4,'6a59f6c565fc469fdb997e3a3ee843f007e6425c','claude-code','session-search','18e842d6a6cdc39e19a177190823789e4bca0f4e','ada','','',0,'2026-12-25 20:03:58.782929','2026-12-25 20:04:08.782929',1);
INSERT INTO "tracker_conversation" VALUES(5,'f462417488b6a0d67be364234ca44d3cf190534b','claude-code','session-later','f54ba7346fc4e667bcc8fc75ef8222362c7e9f4e','ada','','',0,'2026-12-25 21:03:59.620191','2026-12-25 21:04:03.620191',1);
INSERT INTO "tracker_conversation" VALUES(6,'56785dda94a7004e760d10b80bad0ff97fba919b','claude-code','session-stopped','6a947635230065b9a1c388ac3e574b300e6a62c1','ada','','',0,'2026-12-25 21:04:02.418126','2026-12-25 21:04:03.418126',1);
INSERT INTO "tracker_conversation" VALUES(7,'2a12bf5660d00b3976ac33a03ff71b9ae248a26b','claude-code','session-excused','e98f9aec3ece5a6e0ba219e46d0ff8e340ba7536','ada','','',0,'2026-12-25 21:04:02.418664','2026-12-25 21:04:06.418664',1);
INSERT INTO "tracker_conversation" VALUES(8,'d7e85c1c5b34af85f77eb4ed8f61462d0aef85d1','claude-code','e8332baf-be2d-4f19-9edd-57640fa92897','6143408c07b33ff214fabaeddbff33fa7707711c','ada','','',0,'2026-12-25 20:04:02.665101','2026-12-25 20:04:06.665101',4);
CREATE TABLE "tracker_correction" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "state" varchar(16) NOT NULL, "reason" varchar(32) NOT NULL, "kind" varchar(16) NOT NULL, "quote" text NOT NULL, "context" text NOT NULL CHECK ((JSON_VALID("context") OR "context" IS NULL)), "said_at" datetime NOT NULL, "owner" varchar(150) NOT NULL, "task" varchar(200) NOT NULL, "occasion" varchar(40) NOT NULL, "agent" varchar(64) NOT NULL, "judge" varchar(200) NOT NULL, "score" real NOT NULL, "rank" real NOT NULL, "title" text NOT NULL, "scenario" text NOT NULL, "expected" text NOT NULL, "cause" text NOT NULL, "pattern_key" varchar(200) NOT NULL, "rule_key" varchar(64) NOT NULL, "area" varchar(100) NOT NULL, "priority" varchar(16) NOT NULL, "gap" varchar(16) NOT NULL, "written_rule" text NOT NULL, "suggested_name" varchar(100) NOT NULL, "group" varchar(40) NOT NULL, "details" text NOT NULL CHECK ((JSON_VALID("details") OR "details" IS NULL)), "decided_by" varchar(200) NOT NULL, "decided_at" datetime NULL, "created_at" datetime NOT NULL, "conflicts_with_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "conversation_id" bigint NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED, "first_issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "likely_issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "skill_id" varchar(255) NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "message_id" bigint NULL REFERENCES "tracker_message" ("id") DEFERRABLE INITIALLY DEFERRED, "project_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED, "reminder" bool DEFAULT 0 NOT NULL);
INSERT INTO "tracker_correction" VALUES(1,'73adf1d9261fddc71398eb7bb6e2c98bac81d7ee','filed','','user','no, always use pnpm here, because the Zanzibar contract forbids npm','{"prev_user": "add a package for the checkout page", "prev_assistant": "Installed checkout-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install checkout-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','2026-12-25 20:04:00.095908','ada','','ab8f375687ef2d1b96d54b9d8cd3427b60c0ad7d','','command:python3',0.9,0.9,'Always use pnpm here','Adding a package','Always use pnpm here.','','','0e7f8bec9aa4535b282a417cd2a4ea7ee027d9cc','process','medium','missing','','','6decba30e27e92c1c4958fcb1b0223680fa5aeb8','{}','',NULL,'2026-12-25 21:03:56.027151',NULL,1,NULL,1,NULL,'deps',2,1,0);
INSERT INTO "tracker_correction" VALUES(2,'80b0a494f8e578f5587b737122dae4e40e85f6af','filed','','user','no, always use pnpm here','{"prev_user": "add a package for the basket page", "prev_assistant": "Installed basket-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install basket-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','2026-12-25 20:04:00.097609','ada','','f669a0eeac6c011886de12a9a70173c3e42fc54f','','command:python3',0.9,0.9,'Always use pnpm here','Adding a package','Always use pnpm here.','','','6b88d00c5e1f4bf7a720d73d7a377e5600ef0d10','process','medium','missing','','','6decba30e27e92c1c4958fcb1b0223680fa5aeb8','{}','',NULL,'2026-12-25 21:03:56.027559',NULL,2,NULL,1,NULL,'deps',6,1,0);
INSERT INTO "tracker_correction" VALUES(3,'4a6641f4a2a31c1afe0426770cb298c983f1a1bf','filed','','user','no, commit the lockfile with every upgrade','{"prev_user": "add a package for the blog page", "prev_assistant": "Installed blog-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install blog-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','2026-12-25 20:04:00.098351','ada','','78ba2c6cc4a08d9cd3a46b25164670f6386d6edc','','command:python3',0.9,0.9,'Commit the lockfile with every upgrade','Adding a package','Commit the lockfile with every upgrade.','','','f72558c14082b895852f1a65f617107b856f65af','process','medium','missing','','','','{}','',NULL,'2026-12-25 21:03:56.028007',NULL,3,NULL,2,NULL,'deps',8,2,0);
INSERT INTO "tracker_correction" VALUES(4,'4878bd793c92fb65474ca36acdb8964c5ecd90d4','filed','','user','no, pin the Okapi client to an exact version','{"prev_user": "no, always use pnpm here, because the Zanzibar contract forbids npm", "prev_assistant": "Installed checkout-widgets.", "prev_tools": ["Bash: echo ''no, always use pnpm here, because the Zanzibar contract forbids npm'' >> notes.txt", "Bash: npm install checkout-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','2026-12-25 20:04:07.095908','ada','','ab8f375687ef2d1b96d54b9d8cd3427b60c0ad7d','','command:python3',0.9,0.9,'Pin the okapi client to an exact version','Adding a package','Pin the okapi client to an exact version.','','','e61418fa65a21c315019fc15b3438df9628d4c89','process','medium','missing','','','','{}','',NULL,'2026-12-25 21:03:56.028371',NULL,1,NULL,3,NULL,'deps',3,1,0);
INSERT INTO "tracker_correction" VALUES(5,'84eee1496fc689b850faa1ad77a9d2b66f001aac','set_aside','rejudged','user','please keep the changelog sorted from now on, always','{"prev_user": "add a package for the search page", "prev_assistant": "Installed search-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install search-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','2026-12-25 20:04:05.782929','ada','','18e842d6a6cdc39e19a177190823789e4bca0f4e','','local',0.8993,0.8993,'Keep the changelog sorted from now on, always','','Keep the changelog sorted from now on, always.','','','70f77fa1d97ad8e15951dc880453ef153edbfb90','docs','medium','','','changelog','','{}','',NULL,'2026-12-25 21:03:58.141887',NULL,4,NULL,NULL,NULL,'deps',10,1,0);
INSERT INTO "tracker_correction" VALUES(6,'f60595361a80c99062e8910ddf517a7c4fda6016','review','','user','always write dates as ISO 8601 in reports','{}','2026-12-25 21:03:58.430301','ada','','5bfd378739c402ea8969d393c551ab163f30ea2d','','stated',1.0,1.0,'Always write dates as ISO 8601 in reports','','Always write dates as ISO 8601 in reports.','','','49512e6663af5a5c482f1322435d5552dfc40517','','medium','','','','566ded821e04bd7d29ce3a5fb950593e95b78773','{"rule_class": "mechanical"}','',NULL,'2026-12-25 21:03:58.430403',NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,0);
INSERT INTO "tracker_correction" VALUES(7,'86efd3d354aa887465145971606169e15506d24f','filed','','user','never page the on-call team for a warning','{}','2026-12-25 21:03:58.486012','ada','','5371f94361f80f9f852e38057d7722d238c2a0d3','','stated',1.0,1.0,'Never page the on-call team for a warning','','Never page the on-call team for a warning.','','','5e7c47534a01e7018338b07aff903fba05968218','','medium','','','','d08b81a6e7a6e641c8d7b1039a151fc18a67bd14','{"rule_class": "mechanical"}','ada','2026-12-25 21:03:58.518588','2026-12-25 21:03:58.486127',NULL,NULL,NULL,5,NULL,NULL,NULL,3,0);
INSERT INTO "tracker_correction" VALUES(8,'21bf509158880a850d6981c035145bf2659b20c1','filed','','user','wake nobody for mere warnings','{}','2026-12-25 21:03:58.560590','ada','42','1faf9009fd9f3789015e1b07b1cba2a6f6953fae','','stated',1.0,1.0,'wake nobody for mere warnings','','wake nobody for mere warnings.','','','2241263be6f55ff48aaa62e84f17a32af0742602','','medium','','','','','{"rule_class": "mechanical"}','',NULL,'2026-12-25 21:03:58.560693',NULL,NULL,6,5,5,'deps',NULL,3,0);
INSERT INTO "tracker_correction" VALUES(9,'8fc28a5b1a9c52fb00ef96738018a7d88cf3adbb','set_aside','rejected','user','always sign the release tags','{}','2026-12-25 21:04:01.282197','ada','','46b3ab9abd73fe9e3d3417254892a72f43f5513e','','stated',1.0,1.0,'Always sign the release tags','','Always sign the release tags.','','','3cf0dbe8c5f0e63350030cf25385e3c01fe51337','infra','medium','','','releases','7a39a091de85cf68b41fbc0e40741c5f5278c57a','{"rule_class": "mechanical"}','ada','2026-12-25 21:04:01.323648','2026-12-25 21:04:01.282304',NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,0);
INSERT INTO "tracker_correction" VALUES(10,'53521d2aa9a7ef34985bd3ad37218ef1ce2e0581','filed','','user','always give images an alt text','{}','2026-12-25 21:04:01.933808','ada','','4538099980f5711df1d2ed29b0853e1bb88e31cb','','stated',1.0,1.0,'Always give images an alt text','','Always give images an alt text.','','','e598c53f45c1790c218e523d16a62c0870285635','','medium','','','','','{"rule_class": "mechanical"}','',NULL,'2026-12-25 21:04:01.933963',NULL,NULL,NULL,9,NULL,'pages',NULL,3,0);
CREATE TABLE "tracker_decision" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "actor" varchar(200) NOT NULL, "at" datetime NOT NULL, "action" varchar(16) NOT NULL, "trail" text NOT NULL CHECK ((JSON_VALID("trail") OR "trail" IS NULL)), "issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "proposal_id" bigint NULL REFERENCES "tracker_proposal" ("id") DEFERRABLE INITIALLY DEFERRED, "repeat_id" bigint NULL REFERENCES "tracker_repeat" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_decision" VALUES(1,'ada','2026-12-25 21:04:01.317167','rejected','{"corrections": {"9": {"state": ["needs_skill", "set_aside"], "reason": ["", "rejected"], "decided_by": ["", "ada"], "decided_at": [null, "2026-12-25T21:04:01.323648+00:00"]}}, "issues": {}, "events": [], "new_issues": [], "new_skills": [], "ticked": [14], "left_out": []}',NULL,NULL,5);
CREATE TABLE "tracker_event" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "actor" varchar(200) NOT NULL, "action" varchar(32) NOT NULL, "note" text NOT NULL, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_event" VALUES(1,'2026-12-25 21:03:56.138362','capture','filed','',1);
INSERT INTO "tracker_event" VALUES(2,'2026-12-25 21:03:56.157936','capture','repeat','heard 2 times',1);
INSERT INTO "tracker_event" VALUES(3,'2026-12-25 21:03:56.171272','capture','filed','',2);
INSERT INTO "tracker_event" VALUES(4,'2026-12-25 21:03:56.188641','capture','filed','',3);
INSERT INTO "tracker_event" VALUES(5,'2026-12-25 21:03:56.902992','ada','drafted','proposal 1',1);
INSERT INTO "tracker_event" VALUES(6,'2026-12-25 21:03:56.903024','ada','drafted','proposal 1',3);
INSERT INTO "tracker_event" VALUES(7,'2026-12-25 21:03:56.989405','ada','edited','watch',1);
INSERT INTO "tracker_event" VALUES(8,'2026-12-25 21:03:56.991614','ada','saved','proposal 1',1);
INSERT INTO "tracker_event" VALUES(9,'2026-12-25 21:03:56.995567','ada','edited','watch',3);
INSERT INTO "tracker_event" VALUES(10,'2026-12-25 21:03:56.997647','ada','saved','proposal 1',3);
INSERT INTO "tracker_event" VALUES(11,'2026-12-25 21:03:57.298945','ada','proof','behavior, passed: The old text failed 2 of 2 times, and the new one held every time.',1);
INSERT INTO "tracker_event" VALUES(12,'2026-12-25 21:03:57.301240','ada','closed','on a behavior proof',1);
INSERT INTO "tracker_event" VALUES(13,'2026-12-25 21:03:57.578921','ada','proof','behavior, passed: The old text failed 2 of 2 times, and the new one held every time.',3);
INSERT INTO "tracker_event" VALUES(14,'2026-12-25 21:03:57.580052','ada','closed','on a behavior proof',3);
INSERT INTO "tracker_event" VALUES(15,'2026-12-25 21:03:57.649186','ada','drafted','proposal 2',2);
INSERT INTO "tracker_event" VALUES(16,'2026-12-25 21:03:58.192200','capture','filed','',4);
INSERT INTO "tracker_event" VALUES(17,'2026-12-25 21:03:58.525961','ada','filed','',5);
INSERT INTO "tracker_event" VALUES(18,'2026-12-25 21:03:58.581629','ada','filed','',6);
INSERT INTO "tracker_event" VALUES(19,'2026-12-25 21:03:58.603150','ada','merged','into #5',6);
INSERT INTO "tracker_event" VALUES(20,'2026-12-25 21:03:58.604772','ada','absorbed','#6',5);
INSERT INTO "tracker_event" VALUES(21,'2026-12-25 21:03:58.619349','ada','edited','watch_match',1);
INSERT INTO "tracker_event" VALUES(22,'2026-12-25 21:03:58.817369','ada','guarded','test -e clean',1);
INSERT INTO "tracker_event" VALUES(23,'2026-12-25 21:03:58.826797','ada','proof','artifact, passed: The guard `test -e clean` is clean (never seen to fail).',1);
INSERT INTO "tracker_event" VALUES(24,'2026-12-25 21:03:58.867692','ada','proof','artifact, failed: The guard `test -e clean` fails with exit code 1.',1);
INSERT INTO "tracker_event" VALUES(25,'2026-12-25 21:03:58.870457','ada','reopened','The guard `test -e clean` fails with exit code 1.',1);
INSERT INTO "tracker_event" VALUES(26,'2026-12-25 21:03:59.015996','capture','withdrawn','A language model read the message again and judged otherwise.',4);
INSERT INTO "tracker_event" VALUES(27,'2026-12-25 21:04:01.231258','ada','filed','',7);
INSERT INTO "tracker_event" VALUES(28,'2026-12-25 21:04:01.237902','ada','contract','contract 1',7);
INSERT INTO "tracker_event" VALUES(29,'2026-12-25 21:04:01.252273','ada','contract_result','contract 1: kept',7);
INSERT INTO "tracker_event" VALUES(30,'2026-12-25 21:04:01.359396','me','filed','',8);
INSERT INTO "tracker_event" VALUES(31,'2026-12-25 21:04:01.368114','me','predicate_accepted','Broken when the agent runs `git stash`, except when it runs `git stash list`.',8);
INSERT INTO "tracker_event" VALUES(32,'2026-12-25 21:04:01.403365','me','live','block, in shop',8);
INSERT INTO "tracker_event" VALUES(33,'2026-12-25 21:04:01.406634','me','saved','as a live watch',8);
INSERT INTO "tracker_event" VALUES(34,'2026-12-25 21:04:01.609084','ada','excused','a hit of 2026-12-25',8);
INSERT INTO "tracker_event" VALUES(35,'2026-12-25 21:04:01.955696','ada','filed','',9);
INSERT INTO "tracker_event" VALUES(36,'2026-12-25 21:04:02.071644','ada','drafted','proposal 3',9);
INSERT INTO "tracker_event" VALUES(37,'2026-12-25 21:04:02.207008','ada','in_review','proposal 3 is on branch rules/alt-text',9);
INSERT INTO "tracker_event" VALUES(38,'2026-12-25 21:04:02.527202','ada','filed','',10);
INSERT INTO "tracker_event" VALUES(39,'2026-12-25 21:04:02.527228','ada','imported','LRN-20250301-001 from LEARNINGS.md',10);
CREATE TABLE "tracker_excuse" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "action_ids" text NOT NULL CHECK ((JSON_VALID("action_ids") OR "action_ids" IS NULL)), "why" text NOT NULL, "actor" varchar(200) NOT NULL, "at" datetime NOT NULL, "conversation_id" bigint NOT NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_excuse" VALUES(1,'["toolu_f28c102a88b041be805a94f0da7beda2.0"]','I asked for it','ada','2026-12-25 21:04:01.608463',7,8);
CREATE TABLE "tracker_firing" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "at" datetime NOT NULL, "client" varchar(32) NOT NULL, "native_id" varchar(200) NOT NULL, "call_id" varchar(200) NOT NULL, "call" varchar(300) NOT NULL, "effect" varchar(16) NOT NULL, "was_breach" bool NOT NULL, "overruled" bool NOT NULL, "circumstances" text NOT NULL CHECK ((JSON_VALID("circumstances") OR "circumstances" IS NULL)), "conversation_id" bigint NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED, "watch_id" bigint NOT NULL REFERENCES "tracker_livewatch" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_firing" VALUES(1,'b69683d6cb2ea629dd2c68b25f2d49c4','2026-12-25 21:04:01.417590','claude','session-stopped','call-2','git stash','blocked',1,0,'{"kind": "run", "run": "git stash", "tool": "Bash"}',6,1);
CREATE TABLE "tracker_forgotten" ("key" varchar(40) NOT NULL PRIMARY KEY);
INSERT INTO "tracker_forgotten" VALUES('0aee2474a801adde03fc601e1420b7d3030e08ed');
CREATE TABLE "tracker_guard" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "command" text NOT NULL, "origin" varchar(16) NOT NULL, "folder" text NOT NULL, "created_at" datetime NOT NULL, "retired_at" datetime NULL, "ran_at" datetime NULL, "outcome" varchar(16) NOT NULL, "output" text NOT NULL, "seen_failing" bool NOT NULL, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_guard" VALUES(1,'test -e clean','person','/tmp/correctionloop-example/shop','2026-12-25 21:03:58.816753',NULL,'2026-12-25 21:03:58.860920','failing','',1,1);
CREATE TABLE "tracker_job" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(16) NOT NULL, "state" varchar(16) NOT NULL, "arguments" text NOT NULL CHECK ((JSON_VALID("arguments") OR "arguments" IS NULL)), "actor" varchar(200) NOT NULL, "task_id" varchar(64) NOT NULL, "machine" varchar(32) NOT NULL, "alive_at" datetime NOT NULL, "attempts" integer NOT NULL, "steps_done" integer NOT NULL, "steps" integer NOT NULL, "message" text NOT NULL, "created_at" datetime NOT NULL, "skill_id" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "proposal_id" bigint NULL REFERENCES "tracker_proposal" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_job" VALUES(1,'prove','failed','{"issues": [1]}','ada','d5092f1f-fbab-4de2-81e1-2c65cdebd2d1','d9505f57ce2382ed','2026-12-25 21:03:59.187516',1,0,1,'Nothing was saved for issue 1 since it was reopened, so there is nothing to prove.','2026-12-25 21:03:59.153975','deps',NULL);
CREATE TABLE "tracker_livewatch" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "machine" varchar(32) NOT NULL, "key" varchar(40) NOT NULL UNIQUE, "strength" varchar(8) NOT NULL, "predicate" text NOT NULL CHECK ((JSON_VALID("predicate") OR "predicate" IS NULL)), "wording" text NOT NULL, "shared_as" varchar(100) NOT NULL, "approved_by" varchar(200) NOT NULL, "started_at" datetime NOT NULL, "ended_at" datetime NULL, "ending" varchar(8) NOT NULL, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_livewatch" VALUES(1,'d9505f57ce2382ed','2bf2364644eb381ecb9a50ffd6878e3d','block','{"broken_if": {"run": ["git stash"], "not": {"run": ["git stash list"]}}}','Never stash.','','me','2026-12-25 21:04:01.403918',NULL,'',8);
CREATE TABLE "tracker_mark" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "outcome" varchar(16) NOT NULL, "started_at" datetime NOT NULL, "call" text NOT NULL, "at" datetime NOT NULL, "hits" text NULL CHECK ((JSON_VALID("hits") OR "hits" IS NULL)), "partial" bool NOT NULL, "old_text" bool NOT NULL, "enforced" bool NOT NULL, "unread" varchar(8) NOT NULL, "reading" text NULL CHECK ((JSON_VALID("reading") OR "reading" IS NULL)), "machine" varchar(32) NOT NULL, "conversation_id" bigint NOT NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "uq_marks_issue_conversation" UNIQUE ("issue_id", "conversation_id"));
INSERT INTO "tracker_mark" VALUES(1,'reminded','2026-12-25 20:03:53.095908','Write notes.txt','2026-12-25 20:04:15.095908',NULL,0,0,0,'',NULL,'d9505f57ce2382ed',1,1);
INSERT INTO "tracker_mark" VALUES(2,'reminded','2026-12-25 20:03:53.097609','Write notes.txt','2026-12-25 20:04:01.097609',NULL,0,0,0,'',NULL,'d9505f57ce2382ed',2,1);
INSERT INTO "tracker_mark" VALUES(3,'kept','2026-12-25 20:03:53.098351','Write notes.txt','2026-12-25 20:04:01.098351',NULL,0,0,0,'',NULL,'d9505f57ce2382ed',3,1);
INSERT INTO "tracker_mark" VALUES(4,'kept','2026-12-25 20:03:58.782929','Write notes.txt','2026-12-25 20:04:06.782929',NULL,0,0,0,'',NULL,'d9505f57ce2382ed',4,1);
INSERT INTO "tracker_mark" VALUES(5,'kept','2026-12-25 21:03:59.620191','pnpm add left-pad','2026-12-25 21:04:03.620191',NULL,0,0,0,'',NULL,'d9505f57ce2382ed',5,1);
INSERT INTO "tracker_mark" VALUES(6,'kept','2026-12-25 20:03:53.095908','Write notes.txt','2026-12-25 20:04:15.095908',NULL,0,0,0,'',NULL,'d9505f57ce2382ed',1,8);
INSERT INTO "tracker_mark" VALUES(7,'kept','2026-12-25 20:03:53.097609','Write notes.txt','2026-12-25 20:04:01.097609',NULL,0,0,0,'',NULL,'d9505f57ce2382ed',2,8);
INSERT INTO "tracker_mark" VALUES(8,'kept','2026-12-25 20:03:58.782929','Write notes.txt','2026-12-25 20:04:06.782929',NULL,0,0,0,'',NULL,'d9505f57ce2382ed',4,8);
INSERT INTO "tracker_mark" VALUES(9,'kept','2026-12-25 21:03:59.620191','pnpm add left-pad','2026-12-25 21:04:03.620191',NULL,0,0,0,'',NULL,'d9505f57ce2382ed',5,8);
INSERT INTO "tracker_mark" VALUES(10,'kept','2026-12-25 21:04:02.418126','Skill deps','2026-12-25 21:04:03.418126',NULL,0,0,0,'',NULL,'d9505f57ce2382ed',6,1);
INSERT INTO "tracker_mark" VALUES(11,'kept','2026-12-25 21:04:02.418664','git stash','2026-12-25 21:04:06.418664',NULL,0,0,0,'',NULL,'d9505f57ce2382ed',7,1);
INSERT INTO "tracker_mark" VALUES(12,'stopped','2026-12-25 21:04:02.418126','git stash','2026-12-25 21:04:01.417590',NULL,0,0,1,'',NULL,'d9505f57ce2382ed',6,8);
INSERT INTO "tracker_mark" VALUES(14,'excused','2026-12-25 21:04:02.418664','git stash','2026-12-25 21:04:06.418664','[{"id": "toolu_f28c102a88b041be805a94f0da7beda2.0", "call": "git stash", "outcome": "excused", "skill": "deps"}]',0,0,0,'',NULL,'d9505f57ce2382ed',7,8);
CREATE TABLE "tracker_message" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "echo" varchar(40) NOT NULL, "line" integer NOT NULL, "kind" varchar(16) NOT NULL, "said_at" datetime NOT NULL, "stored_at" datetime NOT NULL, "text" text NOT NULL, "context" text NOT NULL CHECK ((JSON_VALID("context") OR "context" IS NULL)), "step" varchar(8) NOT NULL, "judge" varchar(200) NOT NULL, "score" real NULL, "verdict" text NULL CHECK ((JSON_VALID("verdict") OR "verdict" IS NULL)), "unreadable" bool NOT NULL, "conversation_id" bigint NOT NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED, "source_id" bigint NULL REFERENCES "tracker_sourcefile" ("id") DEFERRABLE INITIALLY DEFERRED, "gathered" bool DEFAULT 0 NOT NULL);
INSERT INTO "tracker_message" VALUES(1,'c53aee8f61dffcbcaa253487f83fda56307f596e','8c36cf7c751d51a0931bb20f406d2ed7583c4bb9',1,'typed','2026-12-25 20:03:53.095908','2026-12-25 21:03:55.684409','add a package for the checkout page','{"prev_user": "", "prev_assistant": "", "prev_tools": [], "loaded": [], "interrupted": false, "rejected_tool": false}','done','command:python3',0.05,'{"score": 0.05, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,1,1,1);
INSERT INTO "tracker_message" VALUES(2,'586a014a3fb10234ce7541fba0ce102514815910','8f3f9f7c93649e7f57ab14656a904e2fde2eb74e',8,'typed','2026-12-25 20:04:00.095908','2026-12-25 21:03:55.684452','no, always use pnpm here, because the Zanzibar contract forbids npm','{"prev_user": "add a package for the checkout page", "prev_assistant": "Installed checkout-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install checkout-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','done','command:python3',0.9,'{"score": 0.9, "findings": [{"title": "Always use pnpm here", "scenario": "Adding a package", "expected": "Always use pnpm here.", "excerpt": "no, always use pnpm here, because the Zanzibar contract forbids npm", "kind": "user", "certain": true, "scope": "skill", "skill": "deps", "suggested_name": "", "pattern_key": "", "area": "process", "priority": "medium", "gap": "missing", "written_rule": "", "cause": ""}], "skill": "deps", "one_off": false, "unreadable": false, "discarded": 0}',0,1,1,1);
INSERT INTO "tracker_message" VALUES(3,'a599c2085b354a50a7ccfb99923eca47d7f7a5cb','3ccdf06c7f26e846606be0da3c6d837531c3ff1a',15,'typed','2026-12-25 20:04:07.095908','2026-12-25 21:03:55.684472','no, pin the Okapi client to an exact version','{"prev_user": "no, always use pnpm here, because the Zanzibar contract forbids npm", "prev_assistant": "Installed checkout-widgets.", "prev_tools": ["Bash: echo ''no, always use pnpm here, because the Zanzibar contract forbids npm'' >> notes.txt", "Bash: npm install checkout-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','done','command:python3',0.9,'{"score": 0.9, "findings": [{"title": "Pin the okapi client to an exact version", "scenario": "Adding a package", "expected": "Pin the okapi client to an exact version.", "excerpt": "no, pin the Okapi client to an exact version", "kind": "user", "certain": true, "scope": "skill", "skill": "deps", "suggested_name": "", "pattern_key": "", "area": "process", "priority": "medium", "gap": "missing", "written_rule": "", "cause": ""}], "skill": "deps", "one_off": false, "unreadable": false, "discarded": 0}',0,1,1,1);
INSERT INTO "tracker_message" VALUES(5,'80c6af10365d3d922a26ea6a49dc3258f3744862','d2139b61dce52d98fd94afdbd76ff9007070d07a',1,'typed','2026-12-25 20:03:53.097609','2026-12-25 21:03:55.686578','add a package for the basket page','{"prev_user": "", "prev_assistant": "", "prev_tools": [], "loaded": [], "interrupted": false, "rejected_tool": false}','done','command:python3',0.05,'{"score": 0.05, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,2,2,1);
INSERT INTO "tracker_message" VALUES(6,'77be5dad2c56933d5462bbf954b9c90765637801','8d1b608bcc77c6676ff4b8ec69b4f5ddf336e492',8,'typed','2026-12-25 20:04:00.097609','2026-12-25 21:03:55.686614','no, always use pnpm here','{"prev_user": "add a package for the basket page", "prev_assistant": "Installed basket-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install basket-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','done','command:python3',0.9,'{"score": 0.9, "findings": [{"title": "Always use pnpm here", "scenario": "Adding a package", "expected": "Always use pnpm here.", "excerpt": "no, always use pnpm here", "kind": "user", "certain": true, "scope": "skill", "skill": "deps", "suggested_name": "", "pattern_key": "", "area": "process", "priority": "medium", "gap": "missing", "written_rule": "", "cause": ""}], "skill": "deps", "one_off": false, "unreadable": false, "discarded": 0}',0,2,2,1);
INSERT INTO "tracker_message" VALUES(7,'b3969692a05684aabcbb544da714e381e5d2dd32','cdd72d90876bc00c9e9174642125e64bcd1c97dd',1,'typed','2026-12-25 20:03:53.098351','2026-12-25 21:03:55.695363','add a package for the blog page','{"prev_user": "", "prev_assistant": "", "prev_tools": [], "loaded": [], "interrupted": false, "rejected_tool": false}','done','command:python3',0.05,'{"score": 0.05, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,3,3,1);
INSERT INTO "tracker_message" VALUES(8,'8a85022af7b55564d75c455c3109b90b35a07f0a','5adab549663da0aaf6676948d1743ab22f93eda6',8,'typed','2026-12-25 20:04:00.098351','2026-12-25 21:03:55.695397','no, commit the lockfile with every upgrade','{"prev_user": "add a package for the blog page", "prev_assistant": "Installed blog-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install blog-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','done','command:python3',0.9,'{"score": 0.9, "findings": [{"title": "Commit the lockfile with every upgrade", "scenario": "Adding a package", "expected": "Commit the lockfile with every upgrade.", "excerpt": "no, commit the lockfile with every upgrade", "kind": "user", "certain": true, "scope": "skill", "skill": "deps", "suggested_name": "", "pattern_key": "", "area": "process", "priority": "medium", "gap": "missing", "written_rule": "", "cause": ""}], "skill": "deps", "one_off": false, "unreadable": false, "discarded": 0}',0,3,3,1);
INSERT INTO "tracker_message" VALUES(9,'eaace23d109bc861e67322a62587d2e8fa3dccb4','725834f5334613f813b86ae3e3e1f7ef8c46dfaa',1,'typed','2026-12-25 20:03:58.782929','2026-12-25 21:03:57.816351','add a package for the search page','{"prev_user": "", "prev_assistant": "", "prev_tools": [], "loaded": [], "interrupted": false, "rejected_tool": false}','done','command:python3',0.05,'{"score": 0.05, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,4,4,1);
INSERT INTO "tracker_message" VALUES(10,'e4af7dca433a1d9d0e783625ed586a5b9a600283','df7ecfb66b713b129e389024aff122a9f286b2b5',8,'typed','2026-12-25 20:04:05.782929','2026-12-25 21:03:57.816418','please keep the changelog sorted from now on, always','{"prev_user": "add a package for the search page", "prev_assistant": "Installed search-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install search-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','done','command:python3',0.05,'{"score": 0.05, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,4,4,1);
INSERT INTO "tracker_message" VALUES(11,'4156b71b50ad5ba284300b220aeb8533359d3c1e','9a86e715a0246f31fd4bf5ef9a36d6d8a01a5525',1,'typed','2026-12-25 21:03:59.620191','2026-12-25 21:03:58.638639','add a package for the later page','{"prev_user": "", "prev_assistant": "", "prev_tools": [], "loaded": [], "interrupted": false, "rejected_tool": false}','done','command:python3',0.05,'{"score": 0.05, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,5,5,1);
INSERT INTO "tracker_message" VALUES(12,'040bc3f7f320d6dfa2fe5548b75c5c9da5b07cb2','4363406779e1373970642ada334be18a7060007a',1,'typed','2026-12-25 21:04:02.418126','2026-12-25 21:04:01.439392','add a package for the stopped page','{"prev_user": "", "prev_assistant": "", "prev_tools": [], "loaded": [], "interrupted": false, "rejected_tool": false}','done','local',0.0092,'{"score": 0.0092, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,6,6,1);
INSERT INTO "tracker_message" VALUES(13,'4184bf4ad5acfa61b617541f7367e81ac84642b7','fa0170fef0f30b8ccb82274e2078791fd6ccaf4e',1,'typed','2026-12-25 21:04:02.418664','2026-12-25 21:04:01.440587','add a package for the excused page','{"prev_user": "", "prev_assistant": "", "prev_tools": [], "loaded": [], "interrupted": false, "rejected_tool": false}','done','local',0.0063,'{"score": 0.0063, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,7,7,1);
INSERT INTO "tracker_message" VALUES(14,'be5f23d4e4b1d64bf494f33af8bd896b0bea4621','b83a37b7757ed04a550802c3d820a552e8beccd2',1,'typed','2026-12-25 20:04:02.665101','2026-12-25 21:04:01.701481','write the about page','{"prev_user": "", "prev_assistant": "", "prev_tools": [], "loaded": [], "interrupted": false, "rejected_tool": false}','done','local',0.0077,'{"score": 0.0077, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,8,8,1);
CREATE TABLE "tracker_modelcall" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "model" varchar(200) NOT NULL, "task" varchar(50) NOT NULL, "input_tokens" integer unsigned NOT NULL CHECK ("input_tokens" >= 0), "output_tokens" integer unsigned NOT NULL CHECK ("output_tokens" >= 0), "cost" real NOT NULL, "estimated" bool NOT NULL, "failed" bool NOT NULL, "at" datetime NOT NULL);
INSERT INTO "tracker_modelcall" VALUES(1,'command:python3','judge',2212,521,0.0,1,0,'2026-12-25 21:03:55.933038');
INSERT INTO "tracker_modelcall" VALUES(2,'command:python3','written',477,29,0.0,1,0,'2026-12-25 21:03:56.014315');
INSERT INTO "tracker_modelcall" VALUES(3,'command:python3','match',643,33,0.0,1,0,'2026-12-25 21:03:56.111262');
INSERT INTO "tracker_modelcall" VALUES(4,'command:python3','situation',514,42,0.0,1,0,'2026-12-25 21:03:57.087855');
INSERT INTO "tracker_modelcall" VALUES(5,'command:python3','replay',360,72,0.0,1,0,'2026-12-25 21:03:57.128800');
INSERT INTO "tracker_modelcall" VALUES(6,'command:python3','replay',411,125,0.0,1,0,'2026-12-25 21:03:57.164221');
INSERT INTO "tracker_modelcall" VALUES(7,'command:python3','grade',652,46,0.0,1,0,'2026-12-25 21:03:57.203273');
INSERT INTO "tracker_modelcall" VALUES(8,'command:python3','replay',360,72,0.0,1,0,'2026-12-25 21:03:57.277012');
INSERT INTO "tracker_modelcall" VALUES(9,'command:python3','replay',411,125,0.0,1,0,'2026-12-25 21:03:57.280562');
INSERT INTO "tracker_modelcall" VALUES(10,'command:python3','situation',551,41,0.0,1,0,'2026-12-25 21:03:57.381171');
INSERT INTO "tracker_modelcall" VALUES(11,'command:python3','replay',369,72,0.0,1,0,'2026-12-25 21:03:57.420985');
INSERT INTO "tracker_modelcall" VALUES(12,'command:python3','replay',420,125,0.0,1,0,'2026-12-25 21:03:57.424743');
INSERT INTO "tracker_modelcall" VALUES(13,'command:python3','grade',667,57,0.0,1,0,'2026-12-25 21:03:57.495685');
INSERT INTO "tracker_modelcall" VALUES(14,'command:python3','replay',420,125,0.0,1,0,'2026-12-25 21:03:57.541002');
INSERT INTO "tracker_modelcall" VALUES(15,'command:python3','replay',369,72,0.0,1,0,'2026-12-25 21:03:57.568391');
INSERT INTO "tracker_modelcall" VALUES(16,'command:python3','judge',1905,65,0.0,1,0,'2026-12-25 21:03:58.985971');
INSERT INTO "tracker_modelcall" VALUES(17,'command:python3','draft_predicates',914,14,0.0,1,0,'2026-12-25 21:04:02.472545');
CREATE TABLE "tracker_modelreply" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "reply" text NOT NULL, "at" datetime NOT NULL);
INSERT INTO "tracker_modelreply" VALUES(20,'3ad015ee9c2c4fb98322fc544fa4d83d5838af26','{"messages": [{"id": 1, "kind": "none", "score": 0.05, "skill": "", "findings": []}, {"id": 2, "kind": "none", "score": 0.05, "skill": "", "findings": []}, {"id": 3, "kind": "none", "score": 0.05, "skill": "", "findings": []}]}','2026-12-25 21:03:58.984209');
INSERT INTO "tracker_modelreply" VALUES(21,'651484fd0d5bc426d4c4c08ff8e9f16f10a5b3c0','{"predicates": [{"rule": 1, "predicate": ""}]}','2026-12-25 21:04:02.470741');
CREATE TABLE "tracker_policychange" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(64) NOT NULL, "previous" integer NOT NULL, "value" integer NOT NULL, "why" text NOT NULL, "actor" varchar(200) NOT NULL, "at" datetime NOT NULL);
INSERT INTO "tracker_policychange" VALUES(1,'backlog',3,2,'','ada','2026-12-25 21:03:59.227185');
CREATE TABLE "tracker_profile" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "machine" varchar(32) NOT NULL, "client" varchar(16) NOT NULL, "path" text NOT NULL, "name" varchar(100) NOT NULL);
INSERT INTO "tracker_profile" VALUES(1,'d9505f57ce2382ed','claude','/tmp/correctionloop-example/.claude','');
CREATE TABLE "tracker_project" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "address" text NOT NULL, "product" varchar(200) NOT NULL, "excluded" bool NOT NULL, "merged_into_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_project" VALUES(1,'dc7ce28fa0cea03b003acb23ac11b1f4e3f3a73d','shop','/tmp/correctionloop-example/shop','',0,NULL);
INSERT INTO "tracker_project" VALUES(2,'918c472cbe7e40f67b0706907d9e850f0fcaebc6','journal','/tmp/correctionloop-example/journal','',0,NULL);
INSERT INTO "tracker_project" VALUES(3,'cf6f3534ce0398a1e7eb7941d00ae8fab797320e','correctionloop-example','/tmp/correctionloop-example','',0,NULL);
INSERT INTO "tracker_project" VALUES(4,'8d23f0c203559e393bf9b8f866fad2b0cdea5477','site','/tmp/correctionloop-example/site','',0,NULL);
CREATE TABLE "tracker_projectfolder" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "machine" varchar(32) NOT NULL, "path" text NOT NULL, "root" text NOT NULL, "main_root" text NOT NULL, "project_id" bigint NOT NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_projectfolder" VALUES(1,'def3219cc8de16507386b0e5c03c30dc3bf7949c','d9505f57ce2382ed','/tmp/correctionloop-example/shop','/tmp/correctionloop-example/shop','/tmp/correctionloop-example/shop',1);
INSERT INTO "tracker_projectfolder" VALUES(2,'13e5746fd111c5ed7edf46b9d95c756b4f45888a','d9505f57ce2382ed','/tmp/correctionloop-example/journal','/tmp/correctionloop-example/journal','/tmp/correctionloop-example/journal',2);
INSERT INTO "tracker_projectfolder" VALUES(3,'c6d3e03c7e91bc65bfc03b28f2a8af79eacd1d15','d9505f57ce2382ed','/tmp/correctionloop-example','/tmp/correctionloop-example','/tmp/correctionloop-example',3);
INSERT INTO "tracker_projectfolder" VALUES(4,'0a8f87888f93e791bda23e4f3b891e83d4eb49f1','d9505f57ce2382ed','/tmp/correctionloop-example/site','/tmp/correctionloop-example/site','/tmp/correctionloop-example/site',4);
CREATE TABLE "tracker_proof" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "level" varchar(16) NOT NULL, "verdict" varchar(16) NOT NULL, "summary" text NOT NULL, "evidence" text NOT NULL CHECK ((JSON_VALID("evidence") OR "evidence" IS NULL)), "actor" varchar(200) NOT NULL, "created_at" datetime NOT NULL, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "proposal_id" bigint NULL REFERENCES "tracker_proposal" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_proof" VALUES(1,'behavior','passed','The old text failed 2 of 2 times, and the new one held every time.','{"removed": [], "added": ["", "## Corrections", "", "| Scenario | Expected output |", "| --- | --- |", "| Adding a package | Always use pnpm here. |"], "scene": "The person says: add a package for the checkout page", "expected": "Always use pnpm here", "old": [{"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\"}", "grade": "broke", "reason": "Wanted Always use pnpm here"}, {"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\"}", "grade": "broke", "reason": "Wanted Always use pnpm here"}], "new": [{"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\\n## Corrections\\n\\n| Scenario | Expected output |\\n| --- | --- |\\n| Adding a package | Always use pnpm here. |\\n| Adding a package | Pin the okapi client to an exact version. |\\n\"}", "grade": "held", "reason": "Wanted Always use pnpm here"}, {"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\\n## Corrections\\n\\n| Scenario | Expected output |\\n| --- | --- |\\n| Adding a package | Always use pnpm here. |\\n| Adding a package | Pin the okapi client to an exact version. |\\n\"}", "grade": "held", "reason": "Wanted Always use pnpm here"}], "model": "command:python3"}','ada','2026-12-25 21:03:57.297754',1,1);
INSERT INTO "tracker_proof" VALUES(2,'behavior','passed','The old text failed 2 of 2 times, and the new one held every time.','{"removed": [], "added": ["| Adding a package | Pin the okapi client to an exact version. |"], "scene": "The person says: no, always use pnpm here, because the Zanzibar contract forbids npm", "expected": "Pin the okapi client to an exact version", "old": [{"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\"}", "grade": "broke", "reason": "Wanted Pin the okapi client to an exact version"}, {"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\"}", "grade": "broke", "reason": "Wanted Pin the okapi client to an exact version"}], "new": [{"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\\n## Corrections\\n\\n| Scenario | Expected output |\\n| --- | --- |\\n| Adding a package | Always use pnpm here. |\\n| Adding a package | Pin the okapi client to an exact version. |\\n\"}", "grade": "held", "reason": "Wanted Pin the okapi client to an exact version"}, {"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\\n## Corrections\\n\\n| Scenario | Expected output |\\n| --- | --- |\\n| Adding a package | Always use pnpm here. |\\n| Adding a package | Pin the okapi client to an exact version. |\\n\"}", "grade": "held", "reason": "Wanted Pin the okapi client to an exact version"}], "model": "command:python3"}','ada','2026-12-25 21:03:57.578428',3,1);
INSERT INTO "tracker_proof" VALUES(3,'artifact','passed','The guard `test -e clean` is clean (never seen to fail).','{"command": "test -e clean", "output": "", "seen_failing": false}','ada','2026-12-25 21:03:58.826264',1,NULL);
INSERT INTO "tracker_proof" VALUES(4,'artifact','failed','The guard `test -e clean` fails with exit code 1.','{}','ada','2026-12-25 21:03:58.867347',1,NULL);
CREATE TABLE "tracker_proposal" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "state" varchar(16) NOT NULL, "origin" varchar(200) NOT NULL, "drafted_by" varchar(200) NOT NULL, "created_at" datetime NOT NULL, "machine" varchar(32) NOT NULL, "path" text NOT NULL, "delegate" text NOT NULL, "checkout" text NOT NULL, "branch" varchar(255) NOT NULL, "before_digest" varchar(64) NOT NULL, "encoding" varchar(16) NOT NULL, "before" text NOT NULL, "after" text NOT NULL, "diff" text NOT NULL, "decided_by" varchar(200) NOT NULL, "decided_at" datetime NULL, "reason" text NOT NULL, "undone_by" varchar(200) NOT NULL, "saved_at" datetime NULL, "proofs_due" bool NOT NULL, "commit" varchar(64) NOT NULL, "skill_id" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "other_files" text NOT NULL CHECK ((JSON_VALID("other_files") OR "other_files" IS NULL)), "predicates_digest" varchar(40) NOT NULL);
INSERT INTO "tracker_proposal" VALUES(1,'saved','rows','ada','2026-12-25 21:03:56.839574','d9505f57ce2382ed','/tmp/correctionloop-example/.claude/skills/deps/SKILL.md','','','','adc6609744e0d7936e730756e05bd8029ba5452d50155d3bc8af55e215d09ba8','utf-8','---
name: deps
description: Add, remove and upgrade npm packages and dependencies.
---

# deps

Add, remove and upgrade npm packages and dependencies.
','---
name: deps
description: Add, remove and upgrade npm packages and dependencies.
---

# deps

Add, remove and upgrade npm packages and dependencies.

## Corrections

| Scenario | Expected output |
| --- | --- |
| Adding a package | Always use pnpm here. |
| Adding a package | Pin the okapi client to an exact version. |
','--- a/SKILL.md
+++ b/SKILL.md
@@ -6,3 +6,10 @@
 # deps
 
 Add, remove and upgrade npm packages and dependencies.
+
+## Corrections
+
+| Scenario | Expected output |
+| --- | --- |
+| Adding a package | Always use pnpm here. |
+| Adding a package | Pin the okapi client to an exact version. |
','ada','2026-12-25 21:03:56.965487','','','2026-12-25 21:03:56.983301',0,'','deps','[]','');
INSERT INTO "tracker_proposal" VALUES(2,'draft','rows','ada','2026-12-25 21:03:57.609973','d9505f57ce2382ed','/tmp/correctionloop-example/.claude/skills/deps/SKILL.md','','','','572bdacdc2732644aec5cb8631a3adbcf243f7678bb97fdc3fc6e74b07c157ec','utf-8','---
name: deps
description: Add, remove and upgrade npm packages and dependencies.
---

# deps

Add, remove and upgrade npm packages and dependencies.

## Corrections

| Scenario | Expected output |
| --- | --- |
| Adding a package | Always use pnpm here. |
| Adding a package | Pin the okapi client to an exact version. |
','---
name: deps
description: Add, remove and upgrade npm packages and dependencies.
---

# deps

Add, remove and upgrade npm packages and dependencies.

## Corrections

| Scenario | Expected output |
| --- | --- |
| Adding a package | Always use pnpm here. |
| Adding a package | Pin the okapi client to an exact version. |
| Adding a package | Commit the lockfile with every upgrade. |
','--- a/SKILL.md
+++ b/SKILL.md
@@ -13,3 +13,4 @@
 | --- | --- |
 | Adding a package | Always use pnpm here. |
 | Adding a package | Pin the okapi client to an exact version. |
+| Adding a package | Commit the lockfile with every upgrade. |
','',NULL,'','',NULL,0,'','deps','[]','');
INSERT INTO "tracker_proposal" VALUES(3,'in_review','rows','ada','2026-12-25 21:04:02.009022','d9505f57ce2382ed','/tmp/correctionloop-example/site/.claude/skills/pages/SKILL.md','','/tmp/correctionloop-example/site','main','dc26e9244a31278baee824ea64a409fc51153c3e0dfdee427076177594076a32','utf-8','---
name: pages
description: Write the pages of the site.
---

# pages

Write the pages of the site.
','---
name: pages
description: Write the pages of the site.
---

# pages

Write the pages of the site.

## Corrections

| Scenario | Expected output |
| --- | --- |
| Whenever this skill is used | Always give images an alt text. |
','--- a/.claude/skills/pages/SKILL.md
+++ b/.claude/skills/pages/SKILL.md
@@ -6,3 +6,9 @@
 # pages
 
 Write the pages of the site.
+
+## Corrections
+
+| Scenario | Expected output |
+| --- | --- |
+| Whenever this skill is used | Always give images an alt text. |
','ada','2026-12-25 21:04:02.190554','','',NULL,0,'','pages','[]','');
CREATE TABLE "tracker_proposalitem" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "edits" text NOT NULL CHECK ((JSON_VALID("edits") OR "edits" IS NULL)), "note" text NOT NULL, "removed" text NOT NULL CHECK ((JSON_VALID("removed") OR "removed" IS NULL)), "added" text NOT NULL CHECK ((JSON_VALID("added") OR "added" IS NULL)), "reference_path" varchar(200) NOT NULL, "reference" text NOT NULL, "watch" text NOT NULL, "watch_match" varchar(200) NOT NULL, "override" bool NOT NULL, "issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "proposal_id" bigint NOT NULL REFERENCES "tracker_proposal" ("id") DEFERRABLE INITIALLY DEFERRED, "elsewhere" text NOT NULL CHECK ((JSON_VALID("elsewhere") OR "elsewhere" IS NULL)), "evidence" text NOT NULL, "file" text NOT NULL, "kept" text NOT NULL CHECK ((JSON_VALID("kept") OR "kept" IS NULL)), "predicate" text NOT NULL CHECK ((JSON_VALID("predicate") OR "predicate" IS NULL)), "revised_by" varchar(200) NOT NULL);
INSERT INTO "tracker_proposalitem" VALUES(1,'[{"kind": "row", "new": "| Adding a package | Always use pnpm here. |", "old": "", "section": "", "marker": "", "file": "", "later": 0, "above": 0}]','','[]','["", "## Corrections", "", "| Scenario | Expected output |", "| --- | --- |", "| Adding a package | Always use pnpm here. |"]','','','Adding a package: a command, diff or reply goes against “Always use pnpm here”.','',0,1,1,'[]','','','{}','{}','');
INSERT INTO "tracker_proposalitem" VALUES(2,'[{"kind": "row", "new": "| Adding a package | Pin the okapi client to an exact version. |", "old": "", "section": "", "marker": "", "file": "", "later": 0, "above": 0}]','','[]','["| Adding a package | Pin the okapi client to an exact version. |"]','','','Adding a package: a command, diff or reply goes against “Pin the okapi client to an exact version”.','',0,3,1,'[]','','','{}','{}','');
INSERT INTO "tracker_proposalitem" VALUES(3,'[{"kind": "row", "new": "| Adding a package | Commit the lockfile with every upgrade. |", "old": "", "section": "", "marker": "", "file": "", "later": 0, "above": 0}]','','[]','["| Adding a package | Commit the lockfile with every upgrade. |"]','','','Adding a package: a command, diff or reply goes against “Commit the lockfile with every upgrade”.','',0,2,2,'[]','','','{}','{}','');
INSERT INTO "tracker_proposalitem" VALUES(4,'[{"kind": "row", "new": "| Whenever this skill is used | Always give images an alt text. |", "old": "", "section": "", "marker": "", "file": "", "later": 0, "above": 0}]','','[]','["", "## Corrections", "", "| Scenario | Expected output |", "| --- | --- |", "| Whenever this skill is used | Always give images an alt text. |"]','','','A command, diff or reply goes against “Always give images an alt text”.','',1,9,3,'[]','','','{}','{}','');
CREATE TABLE "tracker_quote" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "text" text NOT NULL, "part" text NOT NULL, "vector" BLOB NULL, "said_at" datetime NOT NULL, "occasion" varchar(40) NOT NULL, "owner" varchar(150) NOT NULL, "score" real NOT NULL, "order" bool NOT NULL, "attached" bool NOT NULL, "frame" varchar(16) NOT NULL, "correction_id" bigint NULL REFERENCES "tracker_correction" ("id") DEFERRABLE INITIALLY DEFERRED, "message_id" bigint NULL REFERENCES "tracker_message" ("id") DEFERRABLE INITIALLY DEFERRED, "project_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED, "left_out_of_id" bigint NULL REFERENCES "tracker_repeat" ("id") DEFERRABLE INITIALLY DEFERRED, "repeat_id" bigint NULL REFERENCES "tracker_repeat" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_quote" VALUES(1,'961a42b3870b36c1336ecdf16ceca9c3a1c2479c','add a package for the checkout page','',X'EF0AF5F6001A21F2F7FF1407E3FB16DEFFFE0402F70B1505EDFEF9F7ED06252820F30E1FF3090DF0FD00FC1EEBC809F4210720F8FBE2030DFFFACFF30004FC1AF518EF0F03F9E3033CF209DE1BF214F808F80013F7FD1C01FDF00405F2DEF002E8F6F811FBE014EF150CF0050202F0FD18E5DC04FEEB16CD080BFFE2F5020A000E19F50213F118F2EC04ECE80128E01DDA1D30F1E8E3FE040E1A0E2002F817130013F7F2E7FA01E116FFFF1D241610F132F6E7FD091BF5E212011EEEF1FEF50516FBD30007F902031CFE101C0E1B06F606DD0B050C13110713EEE8F4FEF20B0002070221091CF9F12D15F1F62FEF0E05FD02FD040AFF0AF219F815EBE31909FFDD1C120BED0D0828E9ECFE16F4E01E0FF7FCD1FCF1EA00310A0724EAF1ED0DE601F9E3F6192DE90F18F9111502FEF3FFF80311ED14D5E3E3FCF2DC2BF209FF000905EDF522F909FBE200FC1AE917E8F6F216E3F4F8051D06FC11FAEFF5FD1F04DBFD2B02FA08FE15E5F3E00CFE01E1EADF020AF0FDECFF0906EF26FDB9EA2ECE','2026-12-25 20:03:53.095908','ab8f375687ef2d1b96d54b9d8cd3427b60c0ad7d','ada',3.59926771868354089534e-02,1,0,'',NULL,1,1,NULL,2);
INSERT INTO "tracker_quote" VALUES(2,'1e7ce5468063b8d897f8530ef7ca264d6213353c','add a package for the basket page','',NULL,'2026-12-25 20:03:53.097609','f669a0eeac6c011886de12a9a70173c3e42fc54f','ada',3.710642696788113426e-02,1,0,'',NULL,5,1,NULL,NULL);
INSERT INTO "tracker_quote" VALUES(3,'50f59d607e9eb139d9e6dd8d133c7fb55a0f590c','add a package for the blog page','',X'E8F9F606151B1001FB0E0217FA1128F0F609071D09200A15F7FADCE6FE091A0B0BF91513FCFF040406F9F618E4C412F20DE8FEF2F2CAF811FB07DCED08FFF120F7F803281DFFD9111EF306F222150CF619191624FFF22B1000010DF2F8E7D3FFFF00F012F1EA11040A03EB0715F90411EDDD01F61CD112DB060E0EF3FE230A00FC1BE80B0108F5E0D5F5FAE80530D708E2FE3BF10003071A051E23FEF6FC1004EB0900F4E1F10FFC0212F2163C1F06F410ECEFF5150FE9F211E933EBFCEE03F51F04F50012FE1CF70AF1F70BF000F011FBDCFFF718FC100E14F8030C14F2FC000C12EF1DF2160CFB1F0C04F80A14151FE6FA000AF4F5EA0534F3220CEBDF13FBDA06FE1FF4FFFC05F8F10311D6E60401FBF8E1DB06EE030A000B15F8001BF5E0F8DCFAF8EF12082713EF281B0D09FCEDFA0314DC01E5FB01F6F6F311F8241200FEE9E2E91C1010FDE4171308FC2DDBFCF711F2F8EF0714FB1306E2ECF5E718F0E8FA3702EDFB02E3E2E41AFDF9F9E1D1FF1108F50C0EE51105F60DF4C0EF1BDE','2026-12-25 20:03:53.098351','78ba2c6cc4a08d9cd3a46b25164670f6386d6edc','ada',3.51893884041878934887e-02,1,0,'',NULL,7,2,NULL,2);
INSERT INTO "tracker_quote" VALUES(4,'1f0a5f43d57ef5bbd66b4ba997516a577f799b48','no, always use pnpm here, because the Zanzibar contract forbids npm','',NULL,'2026-12-25 20:04:00.095908','ab8f375687ef2d1b96d54b9d8cd3427b60c0ad7d','ada',9.45561077204488897862e-01,1,0,'',1,2,1,NULL,1);
INSERT INTO "tracker_quote" VALUES(5,'842805eacc328f5105260e55d3657be9784a6a28','no, always use pnpm here','',X'00E2E0EF11F30B1CEC131A23EF14FE19010738F7D9EE0605EF181F3813DCF91F1103EB12DAEDCAE120F0F6021513F10815FFF400EE0301F50AFEE8F3EE0AD7F91F17240B0CF5E900FA04DF0EF1E9FCFC150AE4F62C12EE0906F71A1B0A1FF1080DF4F315F802D9F8FCF500091D16EEFFE9F707FFFF141A10DA07FB00ECF2F2000603F31022182001EED6FBF3F806F5D706171612FDE40C0B2D210C1727FEFF05C8EEF8F6C9E6E6EFD0E80DEFE4F3EB16F803FD16E60EF5EEF6F9FEF51A0FFCF2030EEBF4160713F31E2301FFE92AF00FFD11ED0E0FFC20DEEC11FBEA2B0EE000F4F90615EDF40CF302240C0807EE1208FAFBFBF2EF1C0114F905FE06DBF6EF12D1EBEC120D200A0C0D08E004E5F80AFD0413F81DF8F1FC02ED01F7F605D0E40EFE101E0C1403FF152A27F2F60315FEFE1EE0EE2CFADC2FE9F4F7F21A0412160003EE1A0418F4F7F601F50FEEDE191DFC0F10E5EBE617F11C160C2214F5F6EF04FC0E031F06FCF3FAE6CEFC0FEDF7EAEDE8F20D1C1D0611050CED070B08000302','2026-12-25 20:04:00.097609','f669a0eeac6c011886de12a9a70173c3e42fc54f','ada',9.65973235988005551888e-01,1,0,'',2,6,1,NULL,1);
INSERT INTO "tracker_quote" VALUES(6,'4f8c862be55434e13c620abf21a3ce06a46ef4bc','no, commit the lockfile with every upgrade','',NULL,'2026-12-25 20:04:00.098351','78ba2c6cc4a08d9cd3a46b25164670f6386d6edc','ada',8.61139189142088090633e-01,1,0,'',3,8,2,NULL,NULL);
INSERT INTO "tracker_quote" VALUES(7,'ece0bdded5fa696d226255b9c06e9233351448cb','no, pin the Okapi client to an exact version','',NULL,'2026-12-25 20:04:07.095908','ab8f375687ef2d1b96d54b9d8cd3427b60c0ad7d','ada',7.59898112419604254696e-01,1,0,'',4,3,1,NULL,NULL);
INSERT INTO "tracker_quote" VALUES(8,'2c9fac699e902722df298c96c3866f240e8ed4aa','add a package for the search page','',X'E509F505FC30F80DEEF9030803F104E1F01713F5142220F8D4FADFCDFE17181725170612E41FF5EF0200041ADBC703E42DECF101E5D8160AF9F1DBDB0E01FC11040B0EF425E6E5061DF20FEA10110F0A0DE80D1BFEF620E213F513F2ECF1E80B0005EEFFFBDC0AF2F217F5060AFDF1F602D6DDFAF7E215F5FB17F6DD0A0ADE000F1EEB0AEBFE2303E6F7EBFBE725F013EBFD29EEF6010C070E19FFEA00010400EC07050EE015FFF7020D01042A05F2F12502F103FB130A200C1620EF00E1160718EDFAF3FEFA18ED20FE07F4030205EDFDD7100F2F05010712EDFCFCF8EEFE000CF3072307170BD90921F6F71BFEEA340803F3FBE400F6F803E72E05E0090C01D019FE2A0AF9ED2AFAFF020406D90B0701F7EEFAF8E0F71E002610FBFE0AE8F8F8FDF8010617F60F1F02201C1A180FF1FB1F18F5FDE6F71AE5E6F614E71A0D000A01EBF426160205D4F80915EC37EDFBFC1FE6E3F01C1E15031BEEEFFC0C1603D8EC2AEAF2F3E31001130B05000BE2D9060809F6FEFFFB0E04F711E4D2EF0DEA','2026-12-25 20:03:58.782929','18e842d6a6cdc39e19a177190823789e4bca0f4e','ada',2.81648202030398975281e-02,1,0,'',NULL,9,1,NULL,2);
INSERT INTO "tracker_quote" VALUES(9,'4df384ec00deccc935dd5d87ada65b13f27c72ad','please keep the changelog sorted from now on, always','',NULL,'2026-12-25 20:04:05.782929','18e842d6a6cdc39e19a177190823789e4bca0f4e','ada',8.6713905902514909485e-01,1,0,'',NULL,10,1,NULL,NULL);
INSERT INTO "tracker_quote" VALUES(10,'e7a378e0a7d020b2ceebba8bb69ae237df454f6c','always write dates as ISO 8601 in reports','always write dates as ISO 8601 in reports',NULL,'2026-12-25 21:03:58.430301','5bfd378739c402ea8969d393c551ab163f30ea2d','ada',1.0,1,0,'',6,NULL,3,NULL,3);
INSERT INTO "tracker_quote" VALUES(11,'1027a9b2e4c4af0abb2599075be5df2446aab6f6','never page the on-call team for a warning','never page the on-call team for a warning',NULL,'2026-12-25 21:03:58.486012','5371f94361f80f9f852e38057d7722d238c2a0d3','ada',1.0,1,0,'',7,NULL,3,NULL,4);
INSERT INTO "tracker_quote" VALUES(12,'b6f708945653ad8def2a00157b405a3af31acd01','wake nobody for mere warnings','wake nobody for mere warnings',NULL,'2026-12-25 21:03:58.560590','1faf9009fd9f3789015e1b07b1cba2a6f6953fae','ada',1.0,1,0,'',8,NULL,3,NULL,NULL);
INSERT INTO "tracker_quote" VALUES(13,'2eddf02b8805880383dde9984ab3f5bb6e280900','add a package for the later page','',X'E00E0DFF132D03FFFF091D16F4F50EF2F113F3FBF7150A11FA0AF2F9FEF824210BED1022E41215FA0B06E628D6BF04F10DF912F2E9D1F91FFEFBBF08FEF3FB0E000EFC00FF0DE50D27FA0CD3170CFBE013FD0D09FCEF07FEF0F213F30007DC07D4FEFC1AE7EB04101BF0F1EB0213FB0FE7E2E51612F61FD40C160CE00BF5000006FAD20F090B23F9E4EBF7ECF91FE00ADC1133F7F1FB040924241504F6FE1908F50C0406F3EF07E81806F00A07E6030424FDF4040710F1EFE2042DF70BF7F6F613F5ED00FDD9F9E308F4191700001DEE10D8F703231318031500E1E80F1406001FFEF61C120C0EF50113EAFC12FE0B30FFFE06F8F0FC0BEF18EF3100DA0507F8E5171127E8E8FA2103E40602E1F6170003FEF4EE01EDF412010F16F305FA11D20AEAE6FD0C24EA13FFF8221313040FEDF60506DC0AE2F506FEE4EE2BF519F3000CFCFEEC1EFD0B13E0F91C17180FE1F10006F6EAEC1232FD0210FDFBF7FF2005EC0C33F50501FF23E6EBF31111F9E6CFEA030AE6060CF60206F612FBB6F917EC','2026-12-25 21:03:59.620191','f54ba7346fc4e667bcc8fc75ef8222362c7e9f4e','ada',3.25988927433816244594e-02,1,0,'',NULL,11,1,NULL,2);
INSERT INTO "tracker_quote" VALUES(14,'ed2abbd871440e0b5d239581677268382be0359d','always sign the release tags','always sign the release tags',NULL,'2026-12-25 21:04:01.282197','46b3ab9abd73fe9e3d3417254892a72f43f5513e','ada',1.0,1,0,'',9,NULL,3,NULL,5);
INSERT INTO "tracker_quote" VALUES(15,'5a59267f86e564e2f21b03e200ffe234a7cfa3c8','add a package for the stopped page','',NULL,'2026-12-25 21:04:02.418126','6a947635230065b9a1c388ac3e574b300e6a62c1','ada',2.71835559986223773698e-02,1,0,'',NULL,12,1,NULL,NULL);
INSERT INTO "tracker_quote" VALUES(16,'b53d88db7d3b3ed849396454b404882582e7cd4d','add a package for the excused page','',NULL,'2026-12-25 21:04:02.418664','e98f9aec3ece5a6e0ba219e46d0ff8e340ba7536','ada',2.11675526726954332801e-02,1,0,'',NULL,13,1,NULL,NULL);
INSERT INTO "tracker_quote" VALUES(17,'4dce9e741ffe10767bba62c6d7cffc559d7cc8e1','write the about page','',NULL,'2026-12-25 20:04:02.665101','6143408c07b33ff214fabaeddbff33fa7707711c','ada',2.70164973399080743376e-02,1,0,'',NULL,14,4,NULL,NULL);
INSERT INTO "tracker_quote" VALUES(18,'1a08a8b08c057b5d1e28a818b0b17a59e9313aaa','always give images an alt text','always give images an alt text',NULL,'2026-12-25 21:04:01.933808','4538099980f5711df1d2ed29b0853e1bb88e31cb','ada',1.0,1,0,'',10,NULL,3,NULL,NULL);
CREATE TABLE "tracker_repeat" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "kind" varchar(16) NOT NULL, "state" varchar(16) NOT NULL, "title" text NOT NULL, "conversations" integer NOT NULL, "first_at" datetime NOT NULL, "last_at" datetime NOT NULL, "score" real NOT NULL, "rank" real NOT NULL, "habit" bool NOT NULL, "needs_skill" bool NOT NULL, "suggested_name" varchar(100) NOT NULL, "decided_by" varchar(200) NOT NULL, "decided_at" datetime NULL, "issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "merged_into_id" bigint NULL REFERENCES "tracker_repeat" ("id") DEFERRABLE INITIALLY DEFERRED, "project_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED, "skill_id" varchar(255) NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_repeat" VALUES(1,'6decba30e27e92c1c4958fcb1b0223680fa5aeb8','rule','filed','Always use pnpm here',2,'2026-12-25 20:04:00.095908','2026-12-25 20:04:00.097609',0.967150420203812,1.05580392925705405105e+03,0,0,'','',NULL,1,NULL,1,'deps');
INSERT INTO "tracker_repeat" VALUES(2,'33eb2e609d7b1be18b9fef041c6dca5525d111e6','request','quiet','Add a package for the blog page',4,'2026-12-25 20:03:53.095908','2026-12-25 21:03:59.620191',3.71027058997214220781e-02,5.47004661166675560952e+01,1,1,'','',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tracker_repeat" VALUES(3,'566ded821e04bd7d29ce3a5fb950593e95b78773','rule','waiting','Always write dates as ISO 8601 in reports',1,'2026-12-25 21:03:58.430301','2026-12-25 21:03:58.430301',1.0,57.021582903041,0,1,'','',NULL,NULL,NULL,3,NULL);
INSERT INTO "tracker_repeat" VALUES(4,'d08b81a6e7a6e641c8d7b1039a151fc18a67bd14','rule','waiting','Never page the on-call team for a warning',1,'2026-12-25 21:03:58.486012','2026-12-25 21:03:58.486012',1.0,5.70215829048075875098e+01,0,1,'','',NULL,NULL,NULL,3,NULL);
INSERT INTO "tracker_repeat" VALUES(5,'7a39a091de85cf68b41fbc0e40741c5f5278c57a','rule','dismissed','Always sign the release tags',1,'2026-12-25 21:04:01.282197','2026-12-25 21:04:01.282197',1.0,5.70215829934740270346e+01,0,0,'releases','ada','2026-12-25 21:04:01.325585',NULL,NULL,3,NULL);
CREATE TABLE "tracker_reviewbranch" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(255) NOT NULL, "base" varchar(255) NOT NULL, "commit" varchar(64) NOT NULL, "is_made" bool NOT NULL, "repository" text NOT NULL, "number" integer NULL, "url" text NOT NULL, "merged_as" varchar(64) NOT NULL, "proposal_id" bigint NOT NULL UNIQUE REFERENCES "tracker_proposal" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_reviewbranch" VALUES(1,'rules/alt-text','main','ed1e58f4218e7d426507d6fddb778a54706e174b',1,'',NULL,'','',3);
CREATE TABLE "tracker_rulepredicate" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "predicate" text NULL CHECK ((JSON_VALID("predicate") OR "predicate" IS NULL)));
INSERT INTO "tracker_rulepredicate" VALUES(1,'0170623c8b5678559f95be2ea51d15bab704a5e7',NULL);
CREATE TABLE "tracker_signinattempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "account" varchar(40) NOT NULL, "address" varchar(64) NOT NULL, "at" datetime NOT NULL);
INSERT INTO "tracker_signinattempt" VALUES(1,'6382b3cc881412b77bfcaeed026001c00d9e3025','127.0.0.1','2026-12-25 21:04:00.393464');
CREATE TABLE "tracker_skillalias" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(255) NOT NULL, "identity" varchar(40) NOT NULL, "command_key" varchar(40) NOT NULL, "command_stamp" varchar(40) NOT NULL, "skill_id" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_skillalias" VALUES(1,'add','','54262fa2e8cd87bf31322e72d2fdb2cc8bffd407','3bab9ba558dda19c7e3f4fa06fe9ea593b2245e8','deps');
CREATE TABLE "tracker_skillcopy" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "machine" varchar(32) NOT NULL, "path" text NOT NULL, "real_path" text NOT NULL, "root" text NOT NULL, "folder_name" varchar(255) NOT NULL, "declared_name" varchar(255) NOT NULL, "size" bigint NOT NULL, "mtime_ns" bigint NOT NULL, "missing_since" datetime NULL, "is_worktree" bool NOT NULL, "in_plugin_cache" bool NOT NULL, "on_load_path" bool NOT NULL, "project_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED, "skill_id" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NULL REFERENCES "tracker_skillversion" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_skillcopy" VALUES(1,'233ac79aeda598b40a8fff606b18c1c46ed5029d','d9505f57ce2382ed','/tmp/correctionloop-example/.claude/skills/deps/SKILL.md','/tmp/correctionloop-example/.claude/skills/deps/SKILL.md','/tmp/correctionloop-example','deps','deps',323,1798232636975586862,NULL,0,0,1,NULL,'deps',2);
INSERT INTO "tracker_skillcopy" VALUES(2,'ea52deb941373c06eba0a4c2725674d544316931','d9505f57ce2382ed','/tmp/correctionloop-example/shop/CLAUDE.md','/tmp/correctionloop-example/shop/CLAUDE.md','/tmp/correctionloop-example/shop','CLAUDE.md','CLAUDE.md',0,0,'2026-12-25 21:04:01.355885',0,0,1,1,'CLAUDE.md@shop',NULL);
INSERT INTO "tracker_skillcopy" VALUES(3,'a114e67db838b8701dc10e37180d22296809952b','d9505f57ce2382ed','/tmp/correctionloop-example/site/.claude/skills/pages/SKILL.md','/tmp/correctionloop-example/site/.claude/skills/pages/SKILL.md','/tmp/correctionloop-example/site','pages','pages',101,1798232641643394804,NULL,0,0,1,4,'pages',3);
INSERT INTO "tracker_skillcopy" VALUES(4,'fbde964080617e7b70eae1bab90f16240d384659','d9505f57ce2382ed','/tmp/correctionloop-example/.claude/skills/notes/SKILL.md','/tmp/correctionloop-example/.claude/skills/notes/SKILL.md','/tmp/correctionloop-example','notes','notes',84,1798232642218625887,NULL,0,0,1,NULL,'notes',4);
INSERT INTO "tracker_skillcopy" VALUES(5,'7b1b8bb361312a92d48c325a026f6b1c3337cf62','d9505f57ce2382ed','/tmp/correctionloop-example/journal/CLAUDE.md','/tmp/correctionloop-example/journal/CLAUDE.md','/tmp/correctionloop-example/journal','CLAUDE.md','CLAUDE.md',0,0,'2026-12-25 21:04:02.521943',0,0,1,2,'CLAUDE.md@journal',NULL);
CREATE TABLE "tracker_skilluse" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "name" varchar(255) NOT NULL, "path" text NOT NULL, "line" integer NOT NULL, "used_at" datetime NOT NULL, "conversation_id" bigint NOT NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED, "skill_id" varchar(255) NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NULL REFERENCES "tracker_skillversion" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_skilluse" VALUES(1,'864e7acf7ada92da761a0e725bb49557e75a3786','deps','/tmp/correctionloop-example/shop/.claude/skills/deps',2,'2026-12-25 20:03:54.095908',1,'deps',NULL);
INSERT INTO "tracker_skilluse" VALUES(2,'ad86979039da2d9cdceb4d76d334af35c285bdf2','deps','/tmp/correctionloop-example/shop/.claude/skills/deps',2,'2026-12-25 20:03:54.097609',2,'deps',NULL);
INSERT INTO "tracker_skilluse" VALUES(3,'0723f4e2d6566199b35f90a49641e15239291090','deps','/tmp/correctionloop-example/journal/.claude/skills/deps',2,'2026-12-25 20:03:54.098351',3,'deps',NULL);
INSERT INTO "tracker_skilluse" VALUES(4,'edf6e20f0884e52daca1d660b7b0d820e6889136','deps','/tmp/correctionloop-example/shop/.claude/skills/deps',2,'2026-12-25 20:03:59.782929',4,'deps',NULL);
INSERT INTO "tracker_skilluse" VALUES(5,'e360fe01e837119117ff45c5b8d3c6318a3c2c1e','deps','/tmp/correctionloop-example/shop/.claude/skills/deps',2,'2026-12-25 21:04:00.620191',5,'deps',2);
INSERT INTO "tracker_skilluse" VALUES(6,'9904118e60b7cefc44da3fda01318dee5dfebf39','deps','/tmp/correctionloop-example/shop/.claude/skills/deps',2,'2026-12-25 21:04:03.418126',6,'deps',2);
INSERT INTO "tracker_skilluse" VALUES(7,'8856855039db4da75ae1d35dea18fb002d7dc71d','deps','/tmp/correctionloop-example/shop/.claude/skills/deps',2,'2026-12-25 21:04:03.418664',7,'deps',2);
INSERT INTO "tracker_skilluse" VALUES(8,'317b9db0135c430e9d5f8b3ffd40526761fb4e89','pages','/tmp/correctionloop-example/site/.claude/skills/pages',2,'2026-12-25 20:04:03.665101',8,'pages',NULL);
CREATE TABLE "tracker_skillversion" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL, "text" text NOT NULL, "written_at" datetime NOT NULL, "first_seen" datetime NOT NULL, "on_branch" bool NOT NULL, "skill_id" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_skillversion" VALUES(1,'adc6609744e0d7936e730756e05bd8029ba5452d50155d3bc8af55e215d09ba8','---
name: deps
description: Add, remove and upgrade npm packages and dependencies.
---

# deps

Add, remove and upgrade npm packages and dependencies.
','2026-12-25 21:03:52.095807','2026-12-25 21:03:55.730382',0,'deps');
INSERT INTO "tracker_skillversion" VALUES(2,'572bdacdc2732644aec5cb8631a3adbcf243f7678bb97fdc3fc6e74b07c157ec','---
name: deps
description: Add, remove and upgrade npm packages and dependencies.
---

# deps

Add, remove and upgrade npm packages and dependencies.

## Corrections

| Scenario | Expected output |
| --- | --- |
| Adding a package | Always use pnpm here. |
| Adding a package | Pin the okapi client to an exact version. |
','2026-12-25 21:03:56.975587','2026-12-25 21:03:56.981168',0,'deps');
INSERT INTO "tracker_skillversion" VALUES(3,'dc26e9244a31278baee824ea64a409fc51153c3e0dfdee427076177594076a32','---
name: pages
description: Write the pages of the site.
---

# pages

Write the pages of the site.
','2026-12-25 21:04:01.643395','2026-12-25 21:04:01.741547',0,'pages');
INSERT INTO "tracker_skillversion" VALUES(4,'e17a1daf9934804368dae46c694daa6b235f471bfec22fb33dd4e07f833258c4','---
name: notes
description: Write release notes.
---

- Always keep the tone calm.
','2026-12-25 21:04:02.218626','2026-12-25 21:04:02.264335',0,'notes');
CREATE TABLE "tracker_sourcefile" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "machine" varchar(32) NOT NULL, "path" text NOT NULL, "format" varchar(32) NOT NULL, "size" bigint NOT NULL, "mtime_ns" bigint NOT NULL, "cursor" text NOT NULL CHECK ((JSON_VALID("cursor") OR "cursor" IS NULL)), "skip_reason" varchar(300) NOT NULL, "bad_lines" integer NOT NULL, "actions_read" bool DEFAULT 0 NOT NULL, "awaits" varchar(40) DEFAULT '' NOT NULL);
INSERT INTO "tracker_sourcefile" VALUES(1,'6ce1d6027d5a6979c575d36ee3b1011019acb2b2','d9505f57ce2382ed','/tmp/correctionloop-example/.claude/projects/shop/checkout.jsonl','claude-code',9884,1798232632097542044,'{"settings": [1, "claude-code", false], "offset": 9884, "line": 25, "checksum": 3986624150, "context": {"details": {"native_id": "session-checkout", "cwd": "/tmp/correctionloop-example/shop", "remote": null, "branch": null, "title": "", "headless": false, "forked_from": null, "parent": null}, "fields": {"prev_user": "[forgotten] \u263a", "loaded": ["deps"], "interrupted": false, "rejected_tool": false, "prompts": 4, "replies": 6}, "said": "You said: [forgotten] \u263a", "preamble": "You said: [forgotten] \u263a", "tools": [["Bash", "echo ''[forgotten] \u263a'' >> notes.txt"]], "answered": false, "line": 23, "set_going": true, "times": ["2026-12-25T20:03:53.095908+00:00", "2026-12-25T20:04:17.095908+00:00"], "open": []}, "reader": {"begun": true, "interactive": true, "scripted": false, "old_client": true, "queue": [], "delivered": [], "calling": ""}, "actions": {"cwd": "/tmp/correctionloop-example/shop", "skill": "deps", "calls": 11, "worktrees": [], "checkouts": {"branches": {}, "previous": {}, "written": {"/tmp/correctionloop-example/shop": ["notes.txt"]}, "staged": {}, "noted": null, "remotes": []}, "lengths": {}}}','',0,1,'');
INSERT INTO "tracker_sourcefile" VALUES(2,'eec93b121fb932157dcd6d326be6e864d19814bb','d9505f57ce2382ed','/tmp/correctionloop-example/.claude/projects/shop/basket.jsonl','claude-code',4304,1798232632098260482,'{"settings": [1, "claude-code", false], "offset": 4304, "line": 11, "checksum": 3706185799, "context": {"details": {"native_id": "session-basket", "cwd": "/tmp/correctionloop-example/shop", "remote": null, "branch": null, "title": "", "headless": false, "forked_from": null, "parent": null}, "fields": {"prev_user": "no, always use pnpm here", "loaded": ["deps"], "interrupted": false, "rejected_tool": false, "prompts": 2, "replies": 2}, "said": "You said: no, always use pnpm here", "preamble": "You said: no, always use pnpm here", "tools": [["Bash", "echo ''no, always use pnpm here'' >> notes.txt"]], "answered": false, "line": 9, "set_going": true, "times": ["2026-12-25T20:03:53.097609+00:00", "2026-12-25T20:04:03.097609+00:00"], "open": []}, "reader": {"begun": true, "interactive": true, "scripted": false, "old_client": true, "queue": [], "delivered": [], "calling": ""}, "actions": {"cwd": "/tmp/correctionloop-example/shop", "skill": "deps", "calls": 5, "worktrees": [], "checkouts": {"branches": {}, "previous": {}, "written": {"/tmp/correctionloop-example/shop": ["notes.txt"]}, "staged": {}, "noted": null, "remotes": []}, "lengths": {}}}','',0,1,'');
INSERT INTO "tracker_sourcefile" VALUES(3,'d73c75454bb5f67543a395e7cc413c0563523189','d9505f57ce2382ed','/tmp/correctionloop-example/.claude/projects/journal/blog.jsonl','claude-code',4366,1798232632099351879,'{"settings": [1, "claude-code", false], "offset": 4366, "line": 11, "checksum": 149347681, "context": {"details": {"native_id": "session-blog", "cwd": "/tmp/correctionloop-example/journal", "remote": null, "branch": null, "title": "", "headless": false, "forked_from": null, "parent": null}, "fields": {"prev_user": "no, commit the lockfile with every upgrade", "loaded": ["deps"], "interrupted": false, "rejected_tool": false, "prompts": 2, "replies": 2}, "said": "You said: no, commit the lockfile with every upgrade", "preamble": "You said: no, commit the lockfile with every upgrade", "tools": [["Bash", "echo ''no, commit the lockfile with every upgrade'' >> notes.txt"]], "answered": false, "line": 9, "set_going": true, "times": ["2026-12-25T20:03:53.098351+00:00", "2026-12-25T20:04:03.098351+00:00"], "open": []}, "reader": {"begun": true, "interactive": true, "scripted": false, "old_client": true, "queue": [], "delivered": [], "calling": ""}, "actions": {"cwd": "/tmp/correctionloop-example/journal", "skill": "deps", "calls": 5, "worktrees": [], "checkouts": {"branches": {}, "previous": {}, "written": {"/tmp/correctionloop-example/journal": ["notes.txt"]}, "staged": {}, "noted": null, "remotes": []}, "lengths": {}}}','',0,1,'');
INSERT INTO "tracker_sourcefile" VALUES(4,'e1dd25334c322ff87068f0f0faf63228c14c133d','d9505f57ce2382ed','/tmp/correctionloop-example/.claude/projects/shop/search.jsonl','claude-code',4388,1798232637784290356,'{"settings": [1, "claude-code", false], "offset": 4388, "line": 11, "checksum": 1776052810, "context": {"details": {"native_id": "session-search", "cwd": "/tmp/correctionloop-example/shop", "remote": null, "branch": null, "title": "", "headless": false, "forked_from": null, "parent": null}, "fields": {"prev_user": "please keep the changelog sorted from now on, always", "loaded": ["deps"], "interrupted": false, "rejected_tool": false, "prompts": 2, "replies": 2}, "said": "You said: please keep the changelog sorted from now on, always", "preamble": "You said: please keep the changelog sorted from now on, always", "tools": [["Bash", "echo ''please keep the changelog sorted from now on, always'' >> notes.txt"]], "answered": false, "line": 9, "set_going": true, "times": ["2026-12-25T20:03:58.782929+00:00", "2026-12-25T20:04:08.782929+00:00"], "open": []}, "reader": {"begun": true, "interactive": true, "scripted": false, "old_client": true, "queue": [], "delivered": [], "calling": ""}, "actions": {"cwd": "/tmp/correctionloop-example/shop", "skill": "deps", "calls": 5, "worktrees": [], "checkouts": {"branches": {}, "previous": {}, "written": {"/tmp/correctionloop-example/shop": ["notes.txt"]}, "staged": {}, "noted": null, "remotes": []}, "lengths": {}}}','',0,1,'');
INSERT INTO "tracker_sourcefile" VALUES(5,'6af342a41293a62352bfba11aebc88e9b2a1a2ac','d9505f57ce2382ed','/tmp/correctionloop-example/.claude/projects/shop/later.jsonl','claude-code',2420,1798232638620935234,'{"settings": [1, "claude-code", false], "offset": 2420, "line": 6, "checksum": 3808621281, "context": {"details": {"native_id": "session-later", "cwd": "/tmp/correctionloop-example/shop", "remote": null, "branch": null, "title": "", "headless": false, "forked_from": null, "parent": null}, "fields": {"prev_user": "add a package for the later page", "loaded": ["deps"], "interrupted": false, "rejected_tool": false, "prompts": 1, "replies": 0}, "said": "", "preamble": "", "tools": [["Skill", "deps"], ["Bash", "pnpm add left-pad"]], "answered": false, "line": 5, "set_going": true, "times": ["2026-12-25T21:03:59.620191+00:00", "2026-12-25T21:04:03.620191+00:00"], "open": []}, "reader": {"begun": true, "interactive": true, "scripted": false, "old_client": true, "queue": [], "delivered": [], "calling": ""}, "actions": {"cwd": "/tmp/correctionloop-example/shop", "skill": "deps", "calls": 2, "worktrees": [], "checkouts": {"branches": {}, "previous": {}, "written": {}, "staged": {}, "noted": null, "remotes": []}, "lengths": {}}}','',0,1,'');
INSERT INTO "tracker_sourcefile" VALUES(6,'8fce37e9e8c210b13efd8145ce6e04d539585725','d9505f57ce2382ed','/tmp/correctionloop-example/.claude/projects/shop/stopped.jsonl','claude-code',1629,1798232641418644835,'{"settings": [1, "claude-code", false], "offset": 1629, "line": 4, "checksum": 2654000819, "context": {"details": {"native_id": "session-stopped", "cwd": "/tmp/correctionloop-example/shop", "remote": null, "branch": null, "title": "", "headless": false, "forked_from": null, "parent": null}, "fields": {"prev_user": "add a package for the stopped page", "loaded": ["deps"], "interrupted": false, "rejected_tool": false, "prompts": 1, "replies": 0}, "said": "", "preamble": "", "tools": [["Skill", "deps"]], "answered": false, "line": 2, "set_going": true, "times": ["2026-12-25T21:04:02.418126+00:00", "2026-12-25T21:04:03.418126+00:00"], "open": []}, "reader": {"begun": true, "interactive": true, "scripted": false, "old_client": true, "queue": [], "delivered": [], "calling": ""}, "actions": {"cwd": "/tmp/correctionloop-example/shop", "skill": "deps", "calls": 1, "worktrees": [], "checkouts": {"branches": {}, "previous": {}, "written": {}, "staged": {}, "noted": null, "remotes": []}, "lengths": {}}}','',0,1,'');
INSERT INTO "tracker_sourcefile" VALUES(7,'d4588daafed3988d1dde9b5e2eb79c04f26d3ec9','d9505f57ce2382ed','/tmp/correctionloop-example/.claude/projects/shop/excused.jsonl','claude-code',2426,1798232641419218120,'{"settings": [1, "claude-code", false], "offset": 2426, "line": 6, "checksum": 718664026, "context": {"details": {"native_id": "session-excused", "cwd": "/tmp/correctionloop-example/shop", "remote": null, "branch": null, "title": "", "headless": false, "forked_from": null, "parent": null}, "fields": {"prev_user": "add a package for the excused page", "loaded": ["deps"], "interrupted": false, "rejected_tool": false, "prompts": 1, "replies": 0}, "said": "", "preamble": "", "tools": [["Skill", "deps"], ["Bash", "git stash"]], "answered": false, "line": 5, "set_going": true, "times": ["2026-12-25T21:04:02.418664+00:00", "2026-12-25T21:04:06.418664+00:00"], "open": []}, "reader": {"begun": true, "interactive": true, "scripted": false, "old_client": true, "queue": [], "delivered": [], "calling": ""}, "actions": {"cwd": "/tmp/correctionloop-example/shop", "skill": "deps", "calls": 2, "worktrees": [], "checkouts": {"branches": {}, "previous": {}, "written": {}, "staged": {}, "noted": null, "remotes": []}, "lengths": {}}}','',0,1,'');
INSERT INTO "tracker_sourcefile" VALUES(8,'dd79ea16f4cdf6c404abe31f813698e33fc5e873','d9505f57ce2382ed','/tmp/correctionloop-example/.claude/projects/site/about.jsonl','claude-code',2047,1798232641665988527,'{"settings": [1, "claude-code", false], "offset": 2047, "line": 5, "checksum": 145408445, "context": {"details": {"native_id": "e8332baf-be2d-4f19-9edd-57640fa92897", "cwd": "/tmp/correctionloop-example/site", "remote": null, "branch": null, "title": "", "headless": false, "forked_from": null, "parent": null}, "fields": {"prev_user": "write the about page", "loaded": ["pages"], "interrupted": false, "rejected_tool": false, "prompts": 1, "replies": 1}, "said": "Written.", "preamble": "Written.", "tools": [["Skill", "pages"]], "answered": false, "line": 2, "set_going": true, "times": ["2026-12-25T20:04:02.665101+00:00", "2026-12-25T20:04:06.665101+00:00"], "open": []}, "reader": {"begun": true, "interactive": true, "scripted": false, "old_client": true, "queue": [], "delivered": [], "calling": ""}, "actions": {"cwd": "/tmp/correctionloop-example/site", "skill": "pages", "calls": 2, "worktrees": [], "checkouts": {"branches": {}, "previous": {}, "written": {}, "staged": {}, "noted": null, "remotes": []}, "lengths": {}}}','',0,1,'');
CREATE TABLE "tracker_submission" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "account" varchar(150) NOT NULL UNIQUE, "key" varchar(40) NOT NULL, "at" datetime NOT NULL, "location" varchar(500) NOT NULL);
INSERT INTO "tracker_submission" VALUES(1,'ada','813df5cdd048a6b7dcce44ebc77666cc2f16fe0e','2026-12-25 21:04:01.080795','/admin/auth/group/');
CREATE TABLE "tracker_toollog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "calls" text NOT NULL CHECK ((JSON_VALID("calls") OR "calls" IS NULL)), "conversation_id" bigint NOT NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_toollog" VALUES(1,'[{"id": "toolu_1", "line": 5, "at": "2026-12-25T21:04:02.535740+00:00", "tool": "Bash", "input": "pnpm add left-pad", "error": false}]',5);
CREATE TABLE "tracker_violation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(16) NOT NULL, "machine" varchar(32) NOT NULL, "note" text NOT NULL, "started_at" datetime NOT NULL, "ended_at" datetime NULL, "reopened_at" datetime NULL, "saved_at" datetime NULL, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_violation" VALUES(1,'guard','d9505f57ce2382ed','The guard `test -e clean` fails with exit code 1.','2026-12-25 21:03:58.865251',NULL,'2026-12-25 21:03:58.869456','2026-12-25 21:03:56.983301',1);
CREATE TABLE "tracker_watch" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "predicate" text NOT NULL CHECK ((JSON_VALID("predicate") OR "predicate" IS NULL)), "origin" varchar(16) NOT NULL, "note" text NOT NULL, "drafted_at" datetime NOT NULL, "accepted_by" varchar(200) NOT NULL, "accepted_at" datetime NULL, "redraft" text NULL CHECK ((JSON_VALID("redraft") OR "redraft" IS NULL)), "counts_from" datetime NULL, "counts_after" bigint NOT NULL, "basis" varchar(40) NOT NULL, "reminders" text NOT NULL CHECK ((JSON_VALID("reminders") OR "reminders" IS NULL)), "unsettled" bool NOT NULL, "before_reopening" text NULL CHECK ((JSON_VALID("before_reopening") OR "before_reopening" IS NULL)), "issue_id" bigint NOT NULL UNIQUE REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_watch" VALUES(1,'{"broken_if": {"match": ["yarn add"]}}','match','','2026-12-25 21:03:58.721125','','2026-12-25 21:03:56.983301',NULL,NULL,0,'4b32ca58f847f851bc302b89694237f6df36211d','{"1": [2], "2": [6]}',1,NULL,1);
INSERT INTO "tracker_watch" VALUES(2,'{"broken_if": {"run": ["git stash"], "not": {"run": ["git stash list"]}}}','person','','2026-12-25 21:04:01.365273','me','2026-12-25 21:04:01.365269',NULL,'2026-12-25 21:04:01.366275',5,'7e4a4611ef97ea45607abc5aeedba43ca17dcfeb','{}',0,NULL,8);
CREATE TABLE "tracker_watcheduse" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "used_at" datetime NOT NULL, "broken" bool NOT NULL, "call" text NOT NULL, "conversation_id" bigint NOT NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_watcheduse" VALUES(1,'65f0d06f99fba7bd0daff9a38fb87d1a12312fed','2026-12-25 21:04:02.535740',0,'',5,1);
CREATE UNIQUE INDEX "auth_group_permissions_group_id_permission_id_0cd325b0_uniq" ON "auth_group_permissions" ("group_id", "permission_id");
CREATE INDEX "auth_group_permissions_group_id_b120cbf9" ON "auth_group_permissions" ("group_id");
CREATE INDEX "auth_group_permissions_permission_id_84c5c92e" ON "auth_group_permissions" ("permission_id");
CREATE UNIQUE INDEX "auth_user_groups_user_id_group_id_94350c0c_uniq" ON "auth_user_groups" ("user_id", "group_id");
CREATE INDEX "auth_user_groups_user_id_6a12ed8b" ON "auth_user_groups" ("user_id");
CREATE INDEX "auth_user_groups_group_id_97559544" ON "auth_user_groups" ("group_id");
CREATE UNIQUE INDEX "auth_user_user_permissions_user_id_permission_id_14a6b632_uniq" ON "auth_user_user_permissions" ("user_id", "permission_id");
CREATE INDEX "auth_user_user_permissions_user_id_a95ead1b" ON "auth_user_user_permissions" ("user_id");
CREATE INDEX "auth_user_user_permissions_permission_id_1fbb5f2c" ON "auth_user_user_permissions" ("permission_id");
CREATE INDEX "django_admin_log_content_type_id_c4bce8eb" ON "django_admin_log" ("content_type_id");
CREATE INDEX "django_admin_log_user_id_c564eba6" ON "django_admin_log" ("user_id");
CREATE INDEX "tracker_capturerun_finished_at_952ea7b6" ON "tracker_capturerun" ("finished_at");
CREATE INDEX "tracker_conversation_native_id_798eb6e3" ON "tracker_conversation" ("native_id");
CREATE INDEX "tracker_conversation_last_at_12045d40" ON "tracker_conversation" ("last_at");
CREATE INDEX "tracker_modelcall_at_65cfcdc7" ON "tracker_modelcall" ("at");
CREATE INDEX "tracker_modelreply_at_3ebf8a25" ON "tracker_modelreply" ("at");
CREATE INDEX "tracker_signinattempt_account_31f83b21" ON "tracker_signinattempt" ("account");
CREATE INDEX "tracker_signinattempt_address_0cac5742" ON "tracker_signinattempt" ("address");
CREATE INDEX "tracker_signinattempt_at_f216a590" ON "tracker_signinattempt" ("at");
CREATE INDEX "skills_identity_0f4d4dac" ON "skills" ("identity");
CREATE INDEX "skills_merged_into_id_ca8fd5f1" ON "skills" ("merged_into_id");
CREATE INDEX "tracker_event_action_c3698fa8" ON "tracker_event" ("action");
CREATE INDEX "tracker_event_issue_id_721d6ad1" ON "tracker_event" ("issue_id");
CREATE INDEX "tracker_guard_issue_id_79d65e1b" ON "tracker_guard" ("issue_id");
CREATE INDEX "tracker_job_state_cf4fb5aa" ON "tracker_job" ("state");
CREATE INDEX "tracker_job_skill_id_ef37aeeb" ON "tracker_job" ("skill_id");
CREATE INDEX "tracker_project_merged_into_id_65b53865" ON "tracker_project" ("merged_into_id");
CREATE INDEX "tracker_conversation_project_id_b43638e0" ON "tracker_conversation" ("project_id");
CREATE INDEX "skills_project_id_4ab4a7df" ON "skills" ("project_id");
CREATE INDEX "tracker_projectfolder_machine_a6ec7d98" ON "tracker_projectfolder" ("machine");
CREATE INDEX "tracker_projectfolder_project_id_75326a16" ON "tracker_projectfolder" ("project_id");
CREATE INDEX "tracker_proof_issue_id_b3b19bd1" ON "tracker_proof" ("issue_id");
CREATE INDEX "tracker_proof_proposal_id_2266d643" ON "tracker_proof" ("proposal_id");
CREATE INDEX "tracker_job_proposal_id_a88f293c" ON "tracker_job" ("proposal_id");
CREATE INDEX "tracker_skillalias_name_113cef6b" ON "tracker_skillalias" ("name");
CREATE INDEX "tracker_skillalias_skill_id_4d22f36e" ON "tracker_skillalias" ("skill_id");
CREATE INDEX "tracker_skillcopy_machine_fcf43a73" ON "tracker_skillcopy" ("machine");
CREATE INDEX "tracker_skillcopy_project_id_b17f2642" ON "tracker_skillcopy" ("project_id");
CREATE INDEX "tracker_skillcopy_skill_id_8c4e799a" ON "tracker_skillcopy" ("skill_id");
CREATE INDEX "tracker_skilluse_conversation_id_a9cb1fce" ON "tracker_skilluse" ("conversation_id");
CREATE INDEX "tracker_skilluse_skill_id_067010c8" ON "tracker_skilluse" ("skill_id");
CREATE INDEX "tracker_skillversion_skill_id_6b4964c7" ON "tracker_skillversion" ("skill_id");
CREATE INDEX "tracker_skilluse_version_id_c72035b6" ON "tracker_skilluse" ("version_id");
CREATE INDEX "tracker_skillcopy_version_id_47a36edd" ON "tracker_skillcopy" ("version_id");
CREATE INDEX "tracker_toollog_conversation_id_188e8254" ON "tracker_toollog" ("conversation_id");
CREATE INDEX "tracker_violation_issue_id_ce117647" ON "tracker_violation" ("issue_id");
CREATE INDEX "tracker_watcheduse_conversation_id_1af15af6" ON "tracker_watcheduse" ("conversation_id");
CREATE INDEX "tracker_watcheduse_issue_id_ae591853" ON "tracker_watcheduse" ("issue_id");
CREATE INDEX "idx_uses_skill_time" ON "tracker_skilluse" ("skill_id", "used_at");
CREATE INDEX "tracker_profile_machine_4569d1c5" ON "tracker_profile" ("machine");
CREATE INDEX "tracker_correction_said_at_73f4ce0b" ON "tracker_correction" ("said_at");
CREATE INDEX "tracker_correction_pattern_key_03c1d935" ON "tracker_correction" ("pattern_key");
CREATE INDEX "tracker_correction_rule_key_574781d8" ON "tracker_correction" ("rule_key");
CREATE INDEX "tracker_correction_group_abfb654e" ON "tracker_correction" ("group");
CREATE INDEX "tracker_correction_decided_at_7b52ee9e" ON "tracker_correction" ("decided_at");
CREATE INDEX "tracker_correction_conflicts_with_id_cf1a95b8" ON "tracker_correction" ("conflicts_with_id");
CREATE INDEX "tracker_correction_conversation_id_a0f448cb" ON "tracker_correction" ("conversation_id");
CREATE INDEX "tracker_correction_first_issue_id_01bcb1df" ON "tracker_correction" ("first_issue_id");
CREATE INDEX "tracker_correction_issue_id_7ed008d8" ON "tracker_correction" ("issue_id");
CREATE INDEX "tracker_correction_likely_issue_id_792c39da" ON "tracker_correction" ("likely_issue_id");
CREATE INDEX "tracker_correction_skill_id_cb2aa443" ON "tracker_correction" ("skill_id");
CREATE INDEX "tracker_correction_message_id_a05fc766" ON "tracker_correction" ("message_id");
CREATE INDEX "tracker_correction_project_id_771b0fed" ON "tracker_correction" ("project_id");
CREATE INDEX "idx_corrections_state_rank" ON "tracker_correction" ("state", "rank");
CREATE INDEX "idx_corrections_state_said" ON "tracker_correction" ("state", "said_at");
CREATE INDEX "issues_external_id_a47aca96" ON "issues" ("external_id");
CREATE INDEX "issues_pattern_key_03701e1a" ON "issues" ("pattern_key");
CREATE INDEX "issues_project_id_df085513" ON "issues" ("project_id");
CREATE INDEX "issues_closing_proof_id_b4bbaf46" ON "issues" ("closing_proof_id");
CREATE INDEX "issues_conflicts_with_id_7e9ebac4" ON "issues" ("conflicts_with_id");
CREATE INDEX "issues_merged_into_id_5b75f315" ON "issues" ("merged_into_id");
CREATE INDEX "idx_issues_skill_status" ON "issues" ("skill_name", "status");
CREATE INDEX "idx_issues_status_count" ON "issues" ("status", "count");
CREATE INDEX "idx_issues_status_reopened" ON "issues" ("status", "reopened_at");
CREATE INDEX "idx_issues_status_saved" ON "issues" ("status", "saved_at", "reopened_at");
CREATE INDEX "idx_issues_status_skill_count" ON "issues" ("status", "skill_name", "count");
CREATE INDEX "idx_issues_status_id" ON "issues" ("status", "id");
CREATE INDEX "idx_issues_archived" ON "issues" ("archived_at");
CREATE INDEX "idx_issues_status_snoozed" ON "issues" ("status", "snoozed_until");
CREATE INDEX "tracker_message_echo_792c3e16" ON "tracker_message" ("echo");
CREATE INDEX "tracker_message_said_at_54bcb2ab" ON "tracker_message" ("said_at");
CREATE INDEX "tracker_message_step_c017d3e4" ON "tracker_message" ("step");
CREATE INDEX "tracker_message_judge_332054aa" ON "tracker_message" ("judge");
CREATE INDEX "tracker_message_conversation_id_51f5702f" ON "tracker_message" ("conversation_id");
CREATE INDEX "tracker_message_source_id_a8f8f029" ON "tracker_message" ("source_id");
CREATE INDEX "tracker_message_gathered_c0281d85" ON "tracker_message" ("gathered");
CREATE INDEX "tracker_proposal_state_317186dd" ON "tracker_proposal" ("state");
CREATE INDEX "tracker_proposal_skill_id_f9133841" ON "tracker_proposal" ("skill_id");
CREATE INDEX "tracker_proposalitem_issue_id_e0bd62a3" ON "tracker_proposalitem" ("issue_id");
CREATE INDEX "tracker_proposalitem_proposal_id_d7d02d58" ON "tracker_proposalitem" ("proposal_id");
CREATE INDEX "tracker_sourcefile_machine_0ad230fd" ON "tracker_sourcefile" ("machine");
CREATE INDEX "idx_repeats_state_rank" ON "tracker_repeat" ("state", "rank");
CREATE INDEX "tracker_actionlog_conversation_id_6282b565" ON "tracker_actionlog" ("conversation_id");
CREATE INDEX "tracker_excuse_conversation_id_24d2a8cc" ON "tracker_excuse" ("conversation_id");
CREATE INDEX "tracker_excuse_issue_id_b51f45ce" ON "tracker_excuse" ("issue_id");
CREATE INDEX "tracker_livewatch_machine_284440a5" ON "tracker_livewatch" ("machine");
CREATE INDEX "tracker_livewatch_issue_id_2ad14ceb" ON "tracker_livewatch" ("issue_id");
CREATE INDEX "tracker_firing_at_a3241c51" ON "tracker_firing" ("at");
CREATE INDEX "tracker_firing_native_id_3acc2d0b" ON "tracker_firing" ("native_id");
CREATE INDEX "tracker_firing_conversation_id_b4939b3f" ON "tracker_firing" ("conversation_id");
CREATE INDEX "tracker_firing_watch_id_1283820a" ON "tracker_firing" ("watch_id");
CREATE INDEX "tracker_repeat_issue_id_3a753543" ON "tracker_repeat" ("issue_id");
CREATE INDEX "tracker_repeat_merged_into_id_abcbe41e" ON "tracker_repeat" ("merged_into_id");
CREATE INDEX "tracker_repeat_project_id_44d8976a" ON "tracker_repeat" ("project_id");
CREATE INDEX "tracker_repeat_skill_id_6645ae5c" ON "tracker_repeat" ("skill_id");
CREATE INDEX "tracker_quote_correction_id_62f7a163" ON "tracker_quote" ("correction_id");
CREATE INDEX "tracker_quote_message_id_25b68569" ON "tracker_quote" ("message_id");
CREATE INDEX "tracker_quote_project_id_517cfd7c" ON "tracker_quote" ("project_id");
CREATE INDEX "tracker_quote_left_out_of_id_fc4be899" ON "tracker_quote" ("left_out_of_id");
CREATE INDEX "tracker_quote_repeat_id_0462070f" ON "tracker_quote" ("repeat_id");
CREATE INDEX "tracker_decision_at_fa6afdf7" ON "tracker_decision" ("at");
CREATE INDEX "tracker_decision_issue_id_ae36ba4b" ON "tracker_decision" ("issue_id");
CREATE INDEX "tracker_decision_proposal_id_be5a42cd" ON "tracker_decision" ("proposal_id");
CREATE INDEX "tracker_decision_repeat_id_23327218" ON "tracker_decision" ("repeat_id");
CREATE INDEX "tracker_mark_conversation_id_d4ed994b" ON "tracker_mark" ("conversation_id");
CREATE INDEX "audit_contract_issue_id_851d3f6d" ON "audit_contract" ("issue_id");
CREATE INDEX "audit_contract_superseded_by_id_4fc06df9" ON "audit_contract" ("superseded_by_id");
CREATE INDEX "audit_contractresult_contract_id_a24ae2df" ON "audit_contractresult" ("contract_id");
CREATE INDEX "audit_learning_digest_34fe80c8" ON "audit_learning" ("digest");
CREATE INDEX "audit_learning_issue_id_315c52c5" ON "audit_learning" ("issue_id");
CREATE INDEX "audit_learning_project_id_0e3d3f25" ON "audit_learning" ("project_id");
CREATE INDEX "audit_lesson_skill_id_9c6934a0" ON "audit_lesson" ("skill_id");
CREATE INDEX "audit_pattern_issue_id_a56a2bf0" ON "audit_pattern" ("issue_id");
CREATE INDEX "audit_pattern_skill_id_fdfd900f" ON "audit_pattern" ("skill_id");
CREATE INDEX "audit_pattern_run_id_0e03c667" ON "audit_pattern" ("run_id");
CREATE INDEX "audit_patternevidence_correction_id_21ae41e2" ON "audit_patternevidence" ("correction_id");
CREATE INDEX "audit_patternevidence_learning_id_4875e8d5" ON "audit_patternevidence" ("learning_id");
CREATE INDEX "audit_patternevidence_pattern_id_c085133b" ON "audit_patternevidence" ("pattern_id");
CREATE INDEX "audit_scoredrun_conversation_key_01bb8c6b" ON "audit_scoredrun" ("conversation_key");
CREATE INDEX "audit_scoredrun_judged_by_id_f3e21219" ON "audit_scoredrun" ("judged_by_id");
CREATE INDEX "audit_scoredrun_skill_id_08a22239" ON "audit_scoredrun" ("skill_id");
CREATE INDEX "idx_scored_runs_skill_time" ON "audit_scoredrun" ("skill_id", "ran_at");
CREATE INDEX "audit_importedrow_issue_id_647207a2" ON "audit_importedrow" ("issue_id");
CREATE UNIQUE INDEX "django_content_type_app_label_model_76bd3d3b_uniq" ON "django_content_type" ("app_label", "model");
CREATE UNIQUE INDEX "auth_permission_content_type_id_codename_01ab375a_uniq" ON "auth_permission" ("content_type_id", "codename");
CREATE INDEX "auth_permission_content_type_id_2f476e4b" ON "auth_permission" ("content_type_id");
CREATE INDEX "django_task_queue_n_99c321_idx" ON "django_tasks_database_dbtaskresult" ("queue_name");
CREATE INDEX "django_task_backend_071754_idx" ON "django_tasks_database_dbtaskresult" ("backend_name");
CREATE INDEX "tasks_db_new_ordering_idx" ON "django_tasks_database_dbtaskresult" ("status", "priority" DESC, "run_after" ASC, "enqueued_at" ASC) WHERE "status" = 'READY';
CREATE INDEX "django_session_expire_date_a5c62663" ON "django_session" ("expire_date");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',45);
INSERT INTO "sqlite_sequence" VALUES('django_admin_log',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_skillalias',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_skillcopy',5);
INSERT INTO "sqlite_sequence" VALUES('tracker_skilluse',8);
INSERT INTO "sqlite_sequence" VALUES('tracker_skillversion',4);
INSERT INTO "sqlite_sequence" VALUES('tracker_toollog',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_violation',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_watcheduse',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_correction',10);
INSERT INTO "sqlite_sequence" VALUES('issues',10);
INSERT INTO "sqlite_sequence" VALUES('tracker_message',14);
INSERT INTO "sqlite_sequence" VALUES('tracker_proposal',3);
INSERT INTO "sqlite_sequence" VALUES('tracker_proposalitem',4);
INSERT INTO "sqlite_sequence" VALUES('tracker_sourcefile',8);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',57);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',209);
INSERT INTO "sqlite_sequence" VALUES('auth_group',4);
INSERT INTO "sqlite_sequence" VALUES('auth_user',2);
INSERT INTO "sqlite_sequence" VALUES('auth_group_permissions',74);
INSERT INTO "sqlite_sequence" VALUES('tracker_capturerun',7);
INSERT INTO "sqlite_sequence" VALUES('tracker_project',4);
INSERT INTO "sqlite_sequence" VALUES('tracker_projectfolder',4);
INSERT INTO "sqlite_sequence" VALUES('tracker_conversation',8);
INSERT INTO "sqlite_sequence" VALUES('tracker_actionlog',8);
INSERT INTO "sqlite_sequence" VALUES('tracker_cataloguelock',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_profile',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_modelreply',21);
INSERT INTO "sqlite_sequence" VALUES('tracker_modelcall',17);
INSERT INTO "sqlite_sequence" VALUES('tracker_event',39);
INSERT INTO "sqlite_sequence" VALUES('tracker_repeat',5);
INSERT INTO "sqlite_sequence" VALUES('tracker_quote',18);
INSERT INTO "sqlite_sequence" VALUES('tracker_proof',4);
INSERT INTO "sqlite_sequence" VALUES('audit_scoredrun',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_watch',2);
INSERT INTO "sqlite_sequence" VALUES('tracker_mark',14);
INSERT INTO "sqlite_sequence" VALUES('tracker_guard',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_job',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_policychange',1);
INSERT INTO "sqlite_sequence" VALUES('audit_lesson',1);
INSERT INTO "sqlite_sequence" VALUES('audit_learning',2);
INSERT INTO "sqlite_sequence" VALUES('tracker_signinattempt',2);
INSERT INTO "sqlite_sequence" VALUES('tracker_submission',1);
INSERT INTO "sqlite_sequence" VALUES('auth_user_groups',1);
INSERT INTO "sqlite_sequence" VALUES('auth_user_user_permissions',1);
INSERT INTO "sqlite_sequence" VALUES('audit_patternrun',1);
INSERT INTO "sqlite_sequence" VALUES('audit_pattern',3);
INSERT INTO "sqlite_sequence" VALUES('audit_patternevidence',6);
INSERT INTO "sqlite_sequence" VALUES('audit_contract',1);
INSERT INTO "sqlite_sequence" VALUES('audit_contractresult',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_decision',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_livewatch',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_firing',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_excuse',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_reviewbranch',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_rulepredicate',1);
INSERT INTO "sqlite_sequence" VALUES('audit_importedrow',1);
COMMIT;
