BEGIN TRANSACTION;
CREATE TABLE "audit_contract" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "title" text NOT NULL, "component" text NOT NULL, "failure_mode" text NOT NULL, "improvement" text NOT NULL, "invariants" text NOT NULL, "falsification" text NOT NULL, "rollback" text NOT NULL, "author" varchar(200) NOT NULL, "written_on" date NOT NULL, "file" text NOT NULL, "machine" varchar(32) NOT NULL, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "superseded_by_id" bigint NULL REFERENCES "audit_contract" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_contract" VALUES(1,'Commit the lockfile with every upgrade','deps','Commit the lockfile with every upgrade','It was seen 2 times in 2 repositories. No new case in the next 20 sessions.','Work that does not make this mistake goes on as before, and no other rule changes.','The mistake comes back within 20 sessions, or the skill edit hinders correct work twice.','Remove the skill edit.','ada','2026-12-25','','',7,NULL);
CREATE TABLE "audit_contractresult" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "date" date NOT NULL, "sample" text NOT NULL, "observed" text NOT NULL, "verdict" varchar(16) NOT NULL, "actor" varchar(200) NOT NULL, "contract_id" bigint NOT NULL REFERENCES "audit_contract" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_contractresult" VALUES(1,'2026-12-25','15 sessions','None','kept','ada',1);
CREATE TABLE "audit_learning" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "digest" varchar(40) NOT NULL, "source" text NOT NULL, "section" text NOT NULL, "date" date NULL, "title" text NOT NULL, "body" text NOT NULL, "external_id" varchar(200) NOT NULL, "imported_at" datetime NOT NULL, "issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "project_id" bigint NOT NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_learning" VALUES(1,'1bed940766ae6d819e27a04641599f06994f4568','cadaecb6b9264565d8872155fbec4d2abe1850f9','/tmp/correctionloop-example/shop/LEARNING.md','2025-03-01','2025-03-01','The release failed because the lockfile was stale.','The release failed because the lockfile was stale.','','2026-12-25 10:21:57.600171',NULL,1);
CREATE TABLE "audit_lesson" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "text" text NOT NULL, "score" smallint unsigned NULL CHECK ("score" >= 0), "expected" text NOT NULL, "actual" text NOT NULL, "why" text NOT NULL, "fix" text NOT NULL, "tags" text NOT NULL, "file" text NOT NULL, "written_on" date NOT NULL, "skill_id" varchar(255) NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_lesson" VALUES(1,'fe19679cd5545be0f18737fb3b58d9523c6473e9','Read the lockfile first',37,'','','','','','/tmp/correctionloop-example/LESSONS.md','2026-12-25','deps');
CREATE TABLE "audit_pattern" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" text NOT NULL, "shape" text NOT NULL, "breadth" varchar(16) NOT NULL, "covered_by" text NOT NULL, "times" integer NOT NULL, "projects" integer NOT NULL, "products" integer NOT NULL, "preventability" smallint unsigned NOT NULL CHECK ("preventability" >= 0), "score" integer NOT NULL, "rank" integer NOT NULL, "runs_seen" integer NOT NULL, "action_kind" varchar(16) NOT NULL, "action" text NOT NULL, "draft" text NOT NULL CHECK ((JSON_VALID("draft") OR "draft" IS NULL)), "state" varchar(16) NOT NULL, "decided_by" varchar(200) NOT NULL, "decided_at" datetime NULL, "issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "skill_id" varchar(255) NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NOT NULL REFERENCES "audit_patternrun" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_pattern" VALUES(1,'Commit the lockfile with every upgrade','Adding a package no, commit the lockfile with every upgrade','cross_product','',2,2,2,1,4,1,1,'skill_edit','Commit the lockfile with every upgrade','{"component": "deps", "failure_mode": "Commit the lockfile with every upgrade", "improvement": "It was seen 2 times in 2 repositories. No new case in the next 20 sessions.", "invariants": "Work that does not make this mistake goes on as before, and no other rule changes.", "falsification": "The mistake comes back within 20 sessions, or the skill edit hinders correct work twice.", "rollback": "Remove the skill edit."}','accepted','ada','2026-12-25 10:22:02.858827',7,'deps',1);
INSERT INTO "audit_pattern" VALUES(2,'Never page the on-call team for a warning','When doing this kind of work never page the on-call team for a warning','watch','',2,1,1,1,2,2,1,'','','{}','proposed','',NULL,NULL,NULL,1);
INSERT INTO "audit_pattern" VALUES(3,'Always use pnpm here','Adding a package no, always use pnpm here, because the Zanzibar contract forbids npm','watch','a guard on deps: Always use pnpm here',2,1,1,1,2,3,1,'','','{}','proposed','',NULL,NULL,NULL,1);
CREATE TABLE "audit_patternevidence" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "correction_id" bigint NULL REFERENCES "tracker_correction" ("id") DEFERRABLE INITIALLY DEFERRED, "learning_id" bigint NULL REFERENCES "audit_learning" ("id") DEFERRABLE INITIALLY DEFERRED, "pattern_id" bigint NOT NULL REFERENCES "audit_pattern" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_patternevidence" VALUES(1,3,NULL,1);
INSERT INTO "audit_patternevidence" VALUES(2,NULL,1,1);
INSERT INTO "audit_patternevidence" VALUES(3,7,NULL,2);
INSERT INTO "audit_patternevidence" VALUES(4,8,NULL,2);
INSERT INTO "audit_patternevidence" VALUES(5,1,NULL,3);
INSERT INTO "audit_patternevidence" VALUES(6,2,NULL,3);
CREATE TABLE "audit_patternrun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "ran_at" datetime NOT NULL, "judge" varchar(200) NOT NULL, "learnings" integer NOT NULL, "corrections" integer NOT NULL, "projects" integer NOT NULL, "earlier" integer NOT NULL, "came_back" integer NOT NULL, "grew" integer NOT NULL, "caveats" text NOT NULL CHECK ((JSON_VALID("caveats") OR "caveats" IS NULL)));
INSERT INTO "audit_patternrun" VALUES(1,'2026-12-25 10:22:02.668183','embeddings',1,6,3,0,0,0,'["No project names its product, so each counts as its own. See `correctionloop patterns product`.", "shop alone supplies 60% of the material."]');
CREATE TABLE "audit_scoredrun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "conversation_key" varchar(40) NOT NULL, "transcript" text NOT NULL, "ran_at" datetime NOT NULL, "scored_by" varchar(200) NOT NULL, "trigger" smallint unsigned NOT NULL CHECK ("trigger" >= 0), "step_coverage" smallint unsigned NOT NULL CHECK ("step_coverage" >= 0), "reference_accuracy" smallint unsigned NOT NULL CHECK ("reference_accuracy" >= 0), "execution_quality" smallint unsigned NOT NULL CHECK ("execution_quality" >= 0), "output_match" smallint unsigned NOT NULL CHECK ("output_match" >= 0), "total" smallint unsigned NOT NULL CHECK ("total" >= 0), "evidence" text NOT NULL CHECK ((JSON_VALID("evidence") OR "evidence" IS NULL)), "fix_applied" bool NOT NULL, "fix_target" text NOT NULL, "fix_lesson" text NOT NULL, "verdict" varchar(16) NOT NULL, "delta" smallint NULL, "judged_by_id" bigint NULL REFERENCES "audit_scoredrun" ("id") DEFERRABLE INITIALLY DEFERRED, "skill_id" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "audit_scoredrun" VALUES(1,'480f214a6b886d586a015bda3451842575ddf48c','','/tmp/correctionloop-example/.claude/projects/shop/checkout.jsonl','2026-12-25 09:21:37.839989','ada',7,8,6,9,7,37,'{}',0,'','','',NULL,NULL,'deps');
CREATE TABLE "auth_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(150) NOT NULL UNIQUE);
INSERT INTO "auth_group" VALUES(1,'Viewer');
INSERT INTO "auth_group" VALUES(2,'Triager');
INSERT INTO "auth_group" VALUES(3,'Approver');
INSERT INTO "auth_group" VALUES(4,'Guests');
CREATE TABLE "auth_group_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "auth_group_permissions" VALUES(1,1,129);
INSERT INTO "auth_group_permissions" VALUES(2,1,4);
INSERT INTO "auth_group_permissions" VALUES(3,1,133);
INSERT INTO "auth_group_permissions" VALUES(4,1,8);
INSERT INTO "auth_group_permissions" VALUES(5,1,137);
INSERT INTO "auth_group_permissions" VALUES(6,1,12);
INSERT INTO "auth_group_permissions" VALUES(7,1,141);
INSERT INTO "auth_group_permissions" VALUES(8,1,16);
INSERT INTO "auth_group_permissions" VALUES(9,1,20);
INSERT INTO "auth_group_permissions" VALUES(10,1,24);
INSERT INTO "auth_group_permissions" VALUES(11,1,28);
INSERT INTO "auth_group_permissions" VALUES(12,1,32);
INSERT INTO "auth_group_permissions" VALUES(13,1,36);
INSERT INTO "auth_group_permissions" VALUES(14,1,40);
INSERT INTO "auth_group_permissions" VALUES(15,1,45);
INSERT INTO "auth_group_permissions" VALUES(16,1,49);
INSERT INTO "auth_group_permissions" VALUES(17,1,53);
INSERT INTO "auth_group_permissions" VALUES(18,1,57);
INSERT INTO "auth_group_permissions" VALUES(19,1,61);
INSERT INTO "auth_group_permissions" VALUES(20,1,65);
INSERT INTO "auth_group_permissions" VALUES(21,1,69);
INSERT INTO "auth_group_permissions" VALUES(22,1,73);
INSERT INTO "auth_group_permissions" VALUES(23,1,77);
INSERT INTO "auth_group_permissions" VALUES(24,1,81);
INSERT INTO "auth_group_permissions" VALUES(25,1,85);
INSERT INTO "auth_group_permissions" VALUES(26,1,89);
INSERT INTO "auth_group_permissions" VALUES(27,1,93);
INSERT INTO "auth_group_permissions" VALUES(28,1,97);
INSERT INTO "auth_group_permissions" VALUES(29,1,101);
INSERT INTO "auth_group_permissions" VALUES(30,1,105);
INSERT INTO "auth_group_permissions" VALUES(31,1,109);
INSERT INTO "auth_group_permissions" VALUES(32,1,113);
INSERT INTO "auth_group_permissions" VALUES(33,1,117);
INSERT INTO "auth_group_permissions" VALUES(34,1,121);
INSERT INTO "auth_group_permissions" VALUES(35,1,125);
INSERT INTO "auth_group_permissions" VALUES(36,2,1);
INSERT INTO "auth_group_permissions" VALUES(37,2,2);
INSERT INTO "auth_group_permissions" VALUES(38,2,4);
INSERT INTO "auth_group_permissions" VALUES(39,2,5);
INSERT INTO "auth_group_permissions" VALUES(40,2,6);
INSERT INTO "auth_group_permissions" VALUES(41,2,8);
INSERT INTO "auth_group_permissions" VALUES(42,2,9);
INSERT INTO "auth_group_permissions" VALUES(43,2,10);
INSERT INTO "auth_group_permissions" VALUES(44,2,12);
INSERT INTO "auth_group_permissions" VALUES(45,2,13);
INSERT INTO "auth_group_permissions" VALUES(46,2,14);
INSERT INTO "auth_group_permissions" VALUES(47,2,16);
INSERT INTO "auth_group_permissions" VALUES(48,2,17);
INSERT INTO "auth_group_permissions" VALUES(49,2,18);
INSERT INTO "auth_group_permissions" VALUES(50,2,20);
INSERT INTO "auth_group_permissions" VALUES(51,2,21);
INSERT INTO "auth_group_permissions" VALUES(52,2,22);
INSERT INTO "auth_group_permissions" VALUES(53,2,24);
INSERT INTO "auth_group_permissions" VALUES(54,2,25);
INSERT INTO "auth_group_permissions" VALUES(55,2,26);
INSERT INTO "auth_group_permissions" VALUES(56,2,28);
INSERT INTO "auth_group_permissions" VALUES(57,2,29);
INSERT INTO "auth_group_permissions" VALUES(58,2,30);
INSERT INTO "auth_group_permissions" VALUES(59,2,32);
INSERT INTO "auth_group_permissions" VALUES(60,2,36);
INSERT INTO "auth_group_permissions" VALUES(61,2,37);
INSERT INTO "auth_group_permissions" VALUES(62,2,38);
INSERT INTO "auth_group_permissions" VALUES(63,2,40);
INSERT INTO "auth_group_permissions" VALUES(64,2,42);
INSERT INTO "auth_group_permissions" VALUES(65,2,43);
INSERT INTO "auth_group_permissions" VALUES(66,2,45);
INSERT INTO "auth_group_permissions" VALUES(67,2,46);
INSERT INTO "auth_group_permissions" VALUES(68,2,47);
INSERT INTO "auth_group_permissions" VALUES(69,2,49);
INSERT INTO "auth_group_permissions" VALUES(70,2,50);
INSERT INTO "auth_group_permissions" VALUES(71,2,51);
INSERT INTO "auth_group_permissions" VALUES(72,2,53);
INSERT INTO "auth_group_permissions" VALUES(73,2,54);
INSERT INTO "auth_group_permissions" VALUES(74,2,55);
INSERT INTO "auth_group_permissions" VALUES(75,2,57);
INSERT INTO "auth_group_permissions" VALUES(76,2,58);
INSERT INTO "auth_group_permissions" VALUES(77,2,59);
INSERT INTO "auth_group_permissions" VALUES(78,2,61);
INSERT INTO "auth_group_permissions" VALUES(79,2,62);
INSERT INTO "auth_group_permissions" VALUES(80,2,63);
INSERT INTO "auth_group_permissions" VALUES(81,2,65);
INSERT INTO "auth_group_permissions" VALUES(82,2,66);
INSERT INTO "auth_group_permissions" VALUES(83,2,67);
INSERT INTO "auth_group_permissions" VALUES(84,2,69);
INSERT INTO "auth_group_permissions" VALUES(85,2,70);
INSERT INTO "auth_group_permissions" VALUES(86,2,71);
INSERT INTO "auth_group_permissions" VALUES(87,2,73);
INSERT INTO "auth_group_permissions" VALUES(88,2,74);
INSERT INTO "auth_group_permissions" VALUES(89,2,75);
INSERT INTO "auth_group_permissions" VALUES(90,2,77);
INSERT INTO "auth_group_permissions" VALUES(91,2,78);
INSERT INTO "auth_group_permissions" VALUES(92,2,79);
INSERT INTO "auth_group_permissions" VALUES(93,2,81);
INSERT INTO "auth_group_permissions" VALUES(94,2,85);
INSERT INTO "auth_group_permissions" VALUES(95,2,86);
INSERT INTO "auth_group_permissions" VALUES(96,2,87);
INSERT INTO "auth_group_permissions" VALUES(97,2,89);
INSERT INTO "auth_group_permissions" VALUES(98,2,90);
INSERT INTO "auth_group_permissions" VALUES(99,2,91);
INSERT INTO "auth_group_permissions" VALUES(100,2,93);
INSERT INTO "auth_group_permissions" VALUES(101,2,94);
INSERT INTO "auth_group_permissions" VALUES(102,2,95);
INSERT INTO "auth_group_permissions" VALUES(103,2,97);
INSERT INTO "auth_group_permissions" VALUES(104,2,98);
INSERT INTO "auth_group_permissions" VALUES(105,2,99);
INSERT INTO "auth_group_permissions" VALUES(106,2,101);
INSERT INTO "auth_group_permissions" VALUES(107,2,102);
INSERT INTO "auth_group_permissions" VALUES(108,2,103);
INSERT INTO "auth_group_permissions" VALUES(109,2,105);
INSERT INTO "auth_group_permissions" VALUES(110,2,106);
INSERT INTO "auth_group_permissions" VALUES(111,2,107);
INSERT INTO "auth_group_permissions" VALUES(112,2,109);
INSERT INTO "auth_group_permissions" VALUES(113,2,110);
INSERT INTO "auth_group_permissions" VALUES(114,2,111);
INSERT INTO "auth_group_permissions" VALUES(115,2,113);
INSERT INTO "auth_group_permissions" VALUES(116,2,114);
INSERT INTO "auth_group_permissions" VALUES(117,2,115);
INSERT INTO "auth_group_permissions" VALUES(118,2,117);
INSERT INTO "auth_group_permissions" VALUES(119,2,118);
INSERT INTO "auth_group_permissions" VALUES(120,2,119);
INSERT INTO "auth_group_permissions" VALUES(121,2,121);
INSERT INTO "auth_group_permissions" VALUES(122,2,122);
INSERT INTO "auth_group_permissions" VALUES(123,2,123);
INSERT INTO "auth_group_permissions" VALUES(124,2,125);
INSERT INTO "auth_group_permissions" VALUES(125,2,126);
INSERT INTO "auth_group_permissions" VALUES(126,2,127);
INSERT INTO "auth_group_permissions" VALUES(127,2,129);
INSERT INTO "auth_group_permissions" VALUES(128,2,130);
INSERT INTO "auth_group_permissions" VALUES(129,2,131);
INSERT INTO "auth_group_permissions" VALUES(130,2,133);
INSERT INTO "auth_group_permissions" VALUES(131,2,134);
INSERT INTO "auth_group_permissions" VALUES(132,2,135);
INSERT INTO "auth_group_permissions" VALUES(133,2,137);
INSERT INTO "auth_group_permissions" VALUES(134,2,138);
INSERT INTO "auth_group_permissions" VALUES(135,2,139);
INSERT INTO "auth_group_permissions" VALUES(136,2,141);
INSERT INTO "auth_group_permissions" VALUES(137,3,1);
INSERT INTO "auth_group_permissions" VALUES(138,3,2);
INSERT INTO "auth_group_permissions" VALUES(139,3,4);
INSERT INTO "auth_group_permissions" VALUES(140,3,5);
INSERT INTO "auth_group_permissions" VALUES(141,3,6);
INSERT INTO "auth_group_permissions" VALUES(142,3,8);
INSERT INTO "auth_group_permissions" VALUES(143,3,9);
INSERT INTO "auth_group_permissions" VALUES(144,3,10);
INSERT INTO "auth_group_permissions" VALUES(145,3,12);
INSERT INTO "auth_group_permissions" VALUES(146,3,13);
INSERT INTO "auth_group_permissions" VALUES(147,3,14);
INSERT INTO "auth_group_permissions" VALUES(148,3,16);
INSERT INTO "auth_group_permissions" VALUES(149,3,17);
INSERT INTO "auth_group_permissions" VALUES(150,3,18);
INSERT INTO "auth_group_permissions" VALUES(151,3,20);
INSERT INTO "auth_group_permissions" VALUES(152,3,21);
INSERT INTO "auth_group_permissions" VALUES(153,3,22);
INSERT INTO "auth_group_permissions" VALUES(154,3,24);
INSERT INTO "auth_group_permissions" VALUES(155,3,25);
INSERT INTO "auth_group_permissions" VALUES(156,3,26);
INSERT INTO "auth_group_permissions" VALUES(157,3,28);
INSERT INTO "auth_group_permissions" VALUES(158,3,29);
INSERT INTO "auth_group_permissions" VALUES(159,3,30);
INSERT INTO "auth_group_permissions" VALUES(160,3,32);
INSERT INTO "auth_group_permissions" VALUES(161,3,33);
INSERT INTO "auth_group_permissions" VALUES(162,3,34);
INSERT INTO "auth_group_permissions" VALUES(163,3,36);
INSERT INTO "auth_group_permissions" VALUES(164,3,37);
INSERT INTO "auth_group_permissions" VALUES(165,3,38);
INSERT INTO "auth_group_permissions" VALUES(166,3,40);
INSERT INTO "auth_group_permissions" VALUES(167,3,41);
INSERT INTO "auth_group_permissions" VALUES(168,3,42);
INSERT INTO "auth_group_permissions" VALUES(169,3,43);
INSERT INTO "auth_group_permissions" VALUES(170,3,45);
INSERT INTO "auth_group_permissions" VALUES(171,3,46);
INSERT INTO "auth_group_permissions" VALUES(172,3,47);
INSERT INTO "auth_group_permissions" VALUES(173,3,49);
INSERT INTO "auth_group_permissions" VALUES(174,3,50);
INSERT INTO "auth_group_permissions" VALUES(175,3,51);
INSERT INTO "auth_group_permissions" VALUES(176,3,53);
INSERT INTO "auth_group_permissions" VALUES(177,3,54);
INSERT INTO "auth_group_permissions" VALUES(178,3,55);
INSERT INTO "auth_group_permissions" VALUES(179,3,57);
INSERT INTO "auth_group_permissions" VALUES(180,3,58);
INSERT INTO "auth_group_permissions" VALUES(181,3,59);
INSERT INTO "auth_group_permissions" VALUES(182,3,61);
INSERT INTO "auth_group_permissions" VALUES(183,3,62);
INSERT INTO "auth_group_permissions" VALUES(184,3,63);
INSERT INTO "auth_group_permissions" VALUES(185,3,65);
INSERT INTO "auth_group_permissions" VALUES(186,3,66);
INSERT INTO "auth_group_permissions" VALUES(187,3,67);
INSERT INTO "auth_group_permissions" VALUES(188,3,69);
INSERT INTO "auth_group_permissions" VALUES(189,3,70);
INSERT INTO "auth_group_permissions" VALUES(190,3,71);
INSERT INTO "auth_group_permissions" VALUES(191,3,73);
INSERT INTO "auth_group_permissions" VALUES(192,3,74);
INSERT INTO "auth_group_permissions" VALUES(193,3,75);
INSERT INTO "auth_group_permissions" VALUES(194,3,77);
INSERT INTO "auth_group_permissions" VALUES(195,3,78);
INSERT INTO "auth_group_permissions" VALUES(196,3,79);
INSERT INTO "auth_group_permissions" VALUES(197,3,81);
INSERT INTO "auth_group_permissions" VALUES(198,3,82);
INSERT INTO "auth_group_permissions" VALUES(199,3,83);
INSERT INTO "auth_group_permissions" VALUES(200,3,85);
INSERT INTO "auth_group_permissions" VALUES(201,3,86);
INSERT INTO "auth_group_permissions" VALUES(202,3,87);
INSERT INTO "auth_group_permissions" VALUES(203,3,89);
INSERT INTO "auth_group_permissions" VALUES(204,3,90);
INSERT INTO "auth_group_permissions" VALUES(205,3,91);
INSERT INTO "auth_group_permissions" VALUES(206,3,93);
INSERT INTO "auth_group_permissions" VALUES(207,3,94);
INSERT INTO "auth_group_permissions" VALUES(208,3,95);
INSERT INTO "auth_group_permissions" VALUES(209,3,97);
INSERT INTO "auth_group_permissions" VALUES(210,3,98);
INSERT INTO "auth_group_permissions" VALUES(211,3,99);
INSERT INTO "auth_group_permissions" VALUES(212,3,101);
INSERT INTO "auth_group_permissions" VALUES(213,3,102);
INSERT INTO "auth_group_permissions" VALUES(214,3,103);
INSERT INTO "auth_group_permissions" VALUES(215,3,105);
INSERT INTO "auth_group_permissions" VALUES(216,3,106);
INSERT INTO "auth_group_permissions" VALUES(217,3,107);
INSERT INTO "auth_group_permissions" VALUES(218,3,109);
INSERT INTO "auth_group_permissions" VALUES(219,3,110);
INSERT INTO "auth_group_permissions" VALUES(220,3,111);
INSERT INTO "auth_group_permissions" VALUES(221,3,113);
INSERT INTO "auth_group_permissions" VALUES(222,3,114);
INSERT INTO "auth_group_permissions" VALUES(223,3,115);
INSERT INTO "auth_group_permissions" VALUES(224,3,117);
INSERT INTO "auth_group_permissions" VALUES(225,3,118);
INSERT INTO "auth_group_permissions" VALUES(226,3,119);
INSERT INTO "auth_group_permissions" VALUES(227,3,121);
INSERT INTO "auth_group_permissions" VALUES(228,3,122);
INSERT INTO "auth_group_permissions" VALUES(229,3,123);
INSERT INTO "auth_group_permissions" VALUES(230,3,125);
INSERT INTO "auth_group_permissions" VALUES(231,3,126);
INSERT INTO "auth_group_permissions" VALUES(232,3,127);
INSERT INTO "auth_group_permissions" VALUES(233,3,129);
INSERT INTO "auth_group_permissions" VALUES(234,3,130);
INSERT INTO "auth_group_permissions" VALUES(235,3,131);
INSERT INTO "auth_group_permissions" VALUES(236,3,133);
INSERT INTO "auth_group_permissions" VALUES(237,3,134);
INSERT INTO "auth_group_permissions" VALUES(238,3,135);
INSERT INTO "auth_group_permissions" VALUES(239,3,137);
INSERT INTO "auth_group_permissions" VALUES(240,3,138);
INSERT INTO "auth_group_permissions" VALUES(241,3,139);
INSERT INTO "auth_group_permissions" VALUES(242,3,141);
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
INSERT INTO "auth_permission" VALUES(110,29,'add_patternrun','Can add pattern run');
INSERT INTO "auth_permission" VALUES(111,29,'change_patternrun','Can change pattern run');
INSERT INTO "auth_permission" VALUES(112,29,'delete_patternrun','Can delete pattern run');
INSERT INTO "auth_permission" VALUES(113,29,'view_patternrun','Can view pattern run');
INSERT INTO "auth_permission" VALUES(114,30,'add_contract','Can add change contract');
INSERT INTO "auth_permission" VALUES(115,30,'change_contract','Can change change contract');
INSERT INTO "auth_permission" VALUES(116,30,'delete_contract','Can delete change contract');
INSERT INTO "auth_permission" VALUES(117,30,'view_contract','Can view change contract');
INSERT INTO "auth_permission" VALUES(118,31,'add_contractresult','Can add contract result');
INSERT INTO "auth_permission" VALUES(119,31,'change_contractresult','Can change contract result');
INSERT INTO "auth_permission" VALUES(120,31,'delete_contractresult','Can delete contract result');
INSERT INTO "auth_permission" VALUES(121,31,'view_contractresult','Can view contract result');
INSERT INTO "auth_permission" VALUES(122,32,'add_learning','Can add learning');
INSERT INTO "auth_permission" VALUES(123,32,'change_learning','Can change learning');
INSERT INTO "auth_permission" VALUES(124,32,'delete_learning','Can delete learning');
INSERT INTO "auth_permission" VALUES(125,32,'view_learning','Can view learning');
INSERT INTO "auth_permission" VALUES(126,33,'add_lesson','Can add lesson');
INSERT INTO "auth_permission" VALUES(127,33,'change_lesson','Can change lesson');
INSERT INTO "auth_permission" VALUES(128,33,'delete_lesson','Can delete lesson');
INSERT INTO "auth_permission" VALUES(129,33,'view_lesson','Can view lesson');
INSERT INTO "auth_permission" VALUES(130,34,'add_pattern','Can add pattern');
INSERT INTO "auth_permission" VALUES(131,34,'change_pattern','Can change pattern');
INSERT INTO "auth_permission" VALUES(132,34,'delete_pattern','Can delete pattern');
INSERT INTO "auth_permission" VALUES(133,34,'view_pattern','Can view pattern');
INSERT INTO "auth_permission" VALUES(134,35,'add_patternevidence','Can add pattern evidence');
INSERT INTO "auth_permission" VALUES(135,35,'change_patternevidence','Can change pattern evidence');
INSERT INTO "auth_permission" VALUES(136,35,'delete_patternevidence','Can delete pattern evidence');
INSERT INTO "auth_permission" VALUES(137,35,'view_patternevidence','Can view pattern evidence');
INSERT INTO "auth_permission" VALUES(138,36,'add_scoredrun','Can add scored run');
INSERT INTO "auth_permission" VALUES(139,36,'change_scoredrun','Can change scored run');
INSERT INTO "auth_permission" VALUES(140,36,'delete_scoredrun','Can delete scored run');
INSERT INTO "auth_permission" VALUES(141,36,'view_scoredrun','Can view scored run');
INSERT INTO "auth_permission" VALUES(142,37,'add_logentry','Can add log entry');
INSERT INTO "auth_permission" VALUES(143,37,'change_logentry','Can change log entry');
INSERT INTO "auth_permission" VALUES(144,37,'delete_logentry','Can delete log entry');
INSERT INTO "auth_permission" VALUES(145,37,'view_logentry','Can view log entry');
INSERT INTO "auth_permission" VALUES(146,38,'add_permission','Can add permission');
INSERT INTO "auth_permission" VALUES(147,38,'change_permission','Can change permission');
INSERT INTO "auth_permission" VALUES(148,38,'delete_permission','Can delete permission');
INSERT INTO "auth_permission" VALUES(149,38,'view_permission','Can view permission');
INSERT INTO "auth_permission" VALUES(150,39,'add_group','Can add group');
INSERT INTO "auth_permission" VALUES(151,39,'change_group','Can change group');
INSERT INTO "auth_permission" VALUES(152,39,'delete_group','Can delete group');
INSERT INTO "auth_permission" VALUES(153,39,'view_group','Can view group');
INSERT INTO "auth_permission" VALUES(154,40,'add_user','Can add user');
INSERT INTO "auth_permission" VALUES(155,40,'change_user','Can change user');
INSERT INTO "auth_permission" VALUES(156,40,'delete_user','Can delete user');
INSERT INTO "auth_permission" VALUES(157,40,'view_user','Can view user');
INSERT INTO "auth_permission" VALUES(158,41,'add_contenttype','Can add content type');
INSERT INTO "auth_permission" VALUES(159,41,'change_contenttype','Can change content type');
INSERT INTO "auth_permission" VALUES(160,41,'delete_contenttype','Can delete content type');
INSERT INTO "auth_permission" VALUES(161,41,'view_contenttype','Can view content type');
INSERT INTO "auth_permission" VALUES(162,42,'add_session','Can add session');
INSERT INTO "auth_permission" VALUES(163,42,'change_session','Can change session');
INSERT INTO "auth_permission" VALUES(164,42,'delete_session','Can delete session');
INSERT INTO "auth_permission" VALUES(165,42,'view_session','Can view session');
INSERT INTO "auth_permission" VALUES(166,43,'add_dbtaskresult','Can add Task Result');
INSERT INTO "auth_permission" VALUES(167,43,'change_dbtaskresult','Can change Task Result');
INSERT INTO "auth_permission" VALUES(168,43,'delete_dbtaskresult','Can delete Task Result');
INSERT INTO "auth_permission" VALUES(169,43,'view_dbtaskresult','Can view Task Result');
CREATE TABLE "auth_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "is_superuser" bool NOT NULL, "username" varchar(150) NOT NULL UNIQUE, "last_name" varchar(150) NOT NULL, "email" varchar(254) NOT NULL, "is_staff" bool NOT NULL, "is_active" bool NOT NULL, "date_joined" datetime NOT NULL, "first_name" varchar(150) NOT NULL);
INSERT INTO "auth_user" VALUES(1,'pbkdf2_sha256$1000000$tpOJISrdLFnMejlpLPr52o$Lq6WVsjyUDx9b3kg6T5ZqA/wzshvX8GM813c7gZ6vB8=','2026-12-25 10:22:02.168414',1,'ada','','',1,1,'2026-12-25 10:21:58.420247','');
INSERT INTO "auth_user" VALUES(2,'!8Qj3wxB4jsr5XtgB2JFex6jlWHCIEtXPUmkHJ91U',NULL,0,'bo','','',1,1,'2026-12-25 10:22:02.268021','');
CREATE TABLE "auth_user_groups" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "auth_user_groups" VALUES(1,2,1);
CREATE TABLE "auth_user_user_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "auth_user_user_permissions" VALUES(1,2,41);
CREATE TABLE "django_admin_log" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "object_id" text NULL, "object_repr" varchar(200) NOT NULL, "action_flag" smallint unsigned NOT NULL CHECK ("action_flag" >= 0), "change_message" text NOT NULL, "content_type_id" integer NULL REFERENCES "django_content_type" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "action_time" datetime NOT NULL);
INSERT INTO "django_admin_log" VALUES(1,'4','Guests',1,'[{"added": {}}]',39,1,'2026-12-25 10:22:02.253063');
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
INSERT INTO "django_content_type" VALUES(29,'audit','patternrun');
INSERT INTO "django_content_type" VALUES(30,'audit','contract');
INSERT INTO "django_content_type" VALUES(31,'audit','contractresult');
INSERT INTO "django_content_type" VALUES(32,'audit','learning');
INSERT INTO "django_content_type" VALUES(33,'audit','lesson');
INSERT INTO "django_content_type" VALUES(34,'audit','pattern');
INSERT INTO "django_content_type" VALUES(35,'audit','patternevidence');
INSERT INTO "django_content_type" VALUES(36,'audit','scoredrun');
INSERT INTO "django_content_type" VALUES(37,'admin','logentry');
INSERT INTO "django_content_type" VALUES(38,'auth','permission');
INSERT INTO "django_content_type" VALUES(39,'auth','group');
INSERT INTO "django_content_type" VALUES(40,'auth','user');
INSERT INTO "django_content_type" VALUES(41,'contenttypes','contenttype');
INSERT INTO "django_content_type" VALUES(42,'sessions','session');
INSERT INTO "django_content_type" VALUES(43,'django_tasks_database','dbtaskresult');
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2026-12-25 10:21:36.710078');
INSERT INTO "django_migrations" VALUES(2,'auth','0001_initial','2026-12-25 10:21:36.782139');
INSERT INTO "django_migrations" VALUES(3,'admin','0001_initial','2026-12-25 10:21:36.832076');
INSERT INTO "django_migrations" VALUES(4,'admin','0002_logentry_remove_auto_add','2026-12-25 10:21:36.890094');
INSERT INTO "django_migrations" VALUES(5,'admin','0003_logentry_add_action_flag_choices','2026-12-25 10:21:36.926074');
INSERT INTO "django_migrations" VALUES(6,'tracker','0001_core_tables','2026-12-25 10:21:36.971727');
INSERT INTO "django_migrations" VALUES(7,'tracker','0002_correction_loop','2026-12-25 10:21:42.426255');
INSERT INTO "django_migrations" VALUES(8,'audit','0001_initial','2026-12-25 10:21:43.081950');
INSERT INTO "django_migrations" VALUES(9,'contenttypes','0002_remove_content_type_name','2026-12-25 10:21:43.134801');
INSERT INTO "django_migrations" VALUES(10,'auth','0002_alter_permission_name_max_length','2026-12-25 10:21:43.147070');
INSERT INTO "django_migrations" VALUES(11,'auth','0003_alter_user_email_max_length','2026-12-25 10:21:43.155831');
INSERT INTO "django_migrations" VALUES(12,'auth','0004_alter_user_username_opts','2026-12-25 10:21:43.160661');
INSERT INTO "django_migrations" VALUES(13,'auth','0005_alter_user_last_login_null','2026-12-25 10:21:43.168589');
INSERT INTO "django_migrations" VALUES(14,'auth','0006_require_contenttypes_0002','2026-12-25 10:21:43.169081');
INSERT INTO "django_migrations" VALUES(15,'auth','0007_alter_validators_add_error_messages','2026-12-25 10:21:43.177971');
INSERT INTO "django_migrations" VALUES(16,'auth','0008_alter_user_username_max_length','2026-12-25 10:21:43.234568');
INSERT INTO "django_migrations" VALUES(17,'auth','0009_alter_user_last_name_max_length','2026-12-25 10:21:43.311422');
INSERT INTO "django_migrations" VALUES(18,'auth','0010_alter_group_name_max_length','2026-12-25 10:21:43.393644');
INSERT INTO "django_migrations" VALUES(19,'auth','0011_update_proxy_permissions','2026-12-25 10:21:43.499815');
INSERT INTO "django_migrations" VALUES(20,'auth','0012_alter_user_first_name_max_length','2026-12-25 10:21:43.508369');
INSERT INTO "django_migrations" VALUES(21,'django_tasks_database','0001_initial','2026-12-25 10:21:43.510106');
INSERT INTO "django_migrations" VALUES(22,'django_tasks_database','0002_alter_dbtaskresult_options','2026-12-25 10:21:43.511905');
INSERT INTO "django_migrations" VALUES(23,'django_tasks_database','0003_dbtaskresult_enqueued_at_dbtaskresult_finished_at','2026-12-25 10:21:43.525963');
INSERT INTO "django_migrations" VALUES(24,'django_tasks_database','0004_dbtaskresult_started_at','2026-12-25 10:21:43.532660');
INSERT INTO "django_migrations" VALUES(25,'django_tasks_database','0005_alter_dbtaskresult_priority_and_more','2026-12-25 10:21:43.556417');
INSERT INTO "django_migrations" VALUES(26,'django_tasks_database','0006_alter_dbtaskresult_args_kwargs_and_more','2026-12-25 10:21:43.753106');
INSERT INTO "django_migrations" VALUES(27,'django_tasks_database','0007_add_separate_results_fields','2026-12-25 10:21:44.578831');
INSERT INTO "django_migrations" VALUES(28,'django_tasks_database','0008_separate_results_field','2026-12-25 10:21:44.818803');
INSERT INTO "django_migrations" VALUES(29,'django_tasks_database','0009_remove_results_field','2026-12-25 10:21:44.864950');
INSERT INTO "django_migrations" VALUES(30,'django_tasks_database','0010_alter_dbtaskresult_status','2026-12-25 10:21:44.872794');
INSERT INTO "django_migrations" VALUES(31,'django_tasks_database','0011_rename_complete_status','2026-12-25 10:21:44.994566');
INSERT INTO "django_migrations" VALUES(32,'django_tasks_database','0012_add_separate_exception_fields','2026-12-25 10:21:45.114664');
INSERT INTO "django_migrations" VALUES(33,'django_tasks_database','0013_separate_exception_fields','2026-12-25 10:21:45.259627');
INSERT INTO "django_migrations" VALUES(34,'django_tasks_database','0014_remove_dbtaskresult_exception_data','2026-12-25 10:21:45.266705');
INSERT INTO "django_migrations" VALUES(35,'django_tasks_database','0015_correctly_order_run_after','2026-12-25 10:21:45.268746');
INSERT INTO "django_migrations" VALUES(36,'django_tasks_database','0016_remove_dbtaskresult_django_task_new_ordering_idx_and_more','2026-12-25 10:21:45.496202');
INSERT INTO "django_migrations" VALUES(37,'django_tasks_database','0017_dbtaskresult_metadata','2026-12-25 10:21:45.548371');
INSERT INTO "django_migrations" VALUES(38,'django_tasks_database','0018_rename_succeeded_status','2026-12-25 10:21:45.873814');
INSERT INTO "django_migrations" VALUES(39,'django_tasks_database','0019_rename_django_task_new_ordering_idx_tasks_db_new_ordering_idx_and_more','2026-12-25 10:21:46.053814');
INSERT INTO "django_migrations" VALUES(40,'django_tasks_database','0020_update_db_task_result_ordering','2026-12-25 10:21:46.124693');
INSERT INTO "django_migrations" VALUES(41,'django_tasks_database','0021_conditional_partial_index_ordering','2026-12-25 10:21:46.163746');
INSERT INTO "django_migrations" VALUES(42,'sessions','0001_initial','2026-12-25 10:21:46.182030');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
INSERT INTO "django_session" VALUES('g25gskubltca5s506ovuwdai1rvgaz81','.eJxVjMEOwiAQRP-FsyEsKCwevfcbyG7ZStW0SWlPxn-XJj1o5vbmzbxVom0taauypDGrqwJ1-mVM_VOmvcgPmu6z7udpXUbWu6KPtupuzvK6He7fQaFa2joKGAQOLuOQgw0uEmDLGdBIiM56QiZjGs-xB0YGZvTixA_Oxov6fAG9DDcZ:1xh2R0:nD5bOWduDpvvW2bXz390Pb_sWN8Q0PNoSw37XrwX7fg','2027-01-08 10:22:02.195479');
CREATE TABLE "django_tasks_database_dbtaskresult" ("id" char(32) NOT NULL PRIMARY KEY, "args_kwargs" text NOT NULL CHECK ((JSON_VALID("args_kwargs") OR "args_kwargs" IS NULL)), "priority" integer NOT NULL, "task_path" text NOT NULL, "queue_name" varchar(32) NOT NULL, "backend_name" varchar(32) NOT NULL, "run_after" datetime NOT NULL, "enqueued_at" datetime NOT NULL, "finished_at" datetime NULL, "started_at" datetime NULL, "return_value" text NULL CHECK ((JSON_VALID("return_value") OR "return_value" IS NULL)), "exception_class_path" text NOT NULL, "traceback" text NOT NULL, "worker_ids" text NOT NULL CHECK ((JSON_VALID("worker_ids") OR "worker_ids" IS NULL)), "status" varchar(10) NOT NULL, CONSTRAINT "priority_range" CHECK ("priority" BETWEEN -100 AND 100));
INSERT INTO "django_tasks_database_dbtaskresult" VALUES('8cb582e6b9f54ebcbb13c3bb5bf06550','{"args": [1], "kwargs": {}}',0,'tracker.tasks.run_job','default','default','9999-01-01 00:00:00','2026-12-25 10:21:56.836540','2026-12-25 10:21:57.026794','2026-12-25 10:21:56.911815',NULL,'','','["gZNddfrAPOpJacmPqz5WRUCGiXNOUQV6"]','SUCCESSFUL');
CREATE TABLE "issues" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "skill_name" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "title" text NOT NULL, "what_to_change" text NULL, "status" varchar(16) DEFAULT 'open' NOT NULL, "date_filed" date DEFAULT (CURRENT_DATE) NOT NULL, "archived_at" datetime NULL, "area" varchar(100) DEFAULT '' NOT NULL, "base_count" integer DEFAULT 1 NOT NULL, "cause" text DEFAULT '' NOT NULL, "closed_at" datetime NULL, "closed_reason" varchar(16) DEFAULT '' NOT NULL, "count" integer DEFAULT 1 NOT NULL, "details" text NULL CHECK ((JSON_VALID("details") OR "details" IS NULL)), "entry_type" varchar(16) DEFAULT 'learning' NOT NULL, "expected" text DEFAULT '' NOT NULL, "external_id" varchar(200) DEFAULT '' NOT NULL, "filed_at" datetime NULL, "gap" varchar(16) DEFAULT '' NOT NULL, "kind" varchar(16) DEFAULT 'user' NOT NULL, "last_heard_at" datetime NULL, "likely_fixed" bool DEFAULT 0 NOT NULL, "pattern_key" varchar(200) DEFAULT '' NOT NULL, "prevention" text DEFAULT '' NOT NULL, "priority" varchar(16) DEFAULT 'medium' NOT NULL, "reopened_at" datetime NULL, "rollback" text DEFAULT '' NOT NULL, "rule_class" varchar(16) DEFAULT 'judgmental' NOT NULL, "saved_at" datetime NULL, "scenario" text DEFAULT '' NOT NULL, "snoozed_until" datetime NULL, "verification" text DEFAULT '' NOT NULL, "watch" text DEFAULT '' NOT NULL, "watch_match" varchar(200) DEFAULT '' NOT NULL, "written_rule" text DEFAULT '' NOT NULL, "conflicts_with_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "merged_into_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "project_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED, "closing_proof_id" bigint NULL REFERENCES "tracker_proof" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "ck_issues_status" CHECK ("status" IN ('open', 'closed')));
INSERT INTO "issues" VALUES(1,'deps','Always use pnpm here','Trigger: Adding a package
The person said: "no, always use pnpm here, because the Zanzibar contract forbids npm"
Wanted: Always use pnpm here.','open','2026-12-25',NULL,'process',0,'',NULL,'',2,NULL,'learning','Always use pnpm here.','','2026-12-25 10:21:47.004063','missing','user','2026-12-25 09:21:43.841370',0,'','','medium','2026-12-25 10:21:56.341265','','judgmental',NULL,'Adding a package',NULL,'','Adding a package: a command, diff or reply goes against “Always use pnpm here”.','yarn add','',NULL,NULL,1,NULL);
INSERT INTO "issues" VALUES(2,'deps','Commit the lockfile with every upgrade','Trigger: Adding a package
The person said: "no, commit the lockfile with every upgrade"
Wanted: Commit the lockfile with every upgrade.','open','2026-12-25',NULL,'process',0,'',NULL,'',1,NULL,'learning','Commit the lockfile with every upgrade.','','2026-12-25 10:21:47.078028','missing','user','2026-12-25 09:21:43.841919',0,'','','medium',NULL,'','judgmental',NULL,'Adding a package',NULL,'','','','',NULL,NULL,2,NULL);
INSERT INTO "issues" VALUES(3,'deps','Pin the okapi client to an exact version','Trigger: Adding a package
The person said: "no, pin the Okapi client to an exact version"
Wanted: Pin the okapi client to an exact version.','closed','2026-12-25',NULL,'process',0,'','2026-12-25 10:21:51.781664','proven',1,NULL,'learning','Pin the okapi client to an exact version.','','2026-12-25 10:21:47.161017','missing','user','2026-12-25 09:21:50.839989',0,'','','medium',NULL,'','judgmental','2026-12-25 10:21:50.045807','Adding a package',NULL,'','Adding a package: a command, diff or reply goes against “Pin the okapi client to an exact version”.','','',NULL,NULL,1,2);
INSERT INTO "issues" VALUES(4,'deps','Keep the changelog sorted from now on, always','Trigger: When updating the changelog
The person said: "please keep the changelog sorted from now on, always"
Wanted: Keep the changelog sorted from now on, always.','closed','2026-12-25',NULL,'docs',0,'','2026-12-25 10:21:56.746639','withdrawn',1,NULL,'learning','Keep the changelog sorted from now on, always.','','2026-12-25 10:21:54.200492','','user',NULL,0,'','','medium',NULL,'','judgmental',NULL,'When updating the changelog',NULL,'','','','',NULL,NULL,1,NULL);
INSERT INTO "issues" VALUES(5,'deps','Never page the on-call team for a warning','Trigger: When doing this kind of work
The person said: "never page the on-call team for a warning"
Wanted: Never page the on-call team for a warning.','open','2026-12-25',NULL,'',0,'',NULL,'',2,NULL,'learning','Never page the on-call team for a warning.','','2026-12-25 10:21:55.224246','','user','2026-12-25 10:21:55.430544',0,'','','medium',NULL,'','mechanical',NULL,'When doing this kind of work',NULL,'','','','',NULL,NULL,3,NULL);
INSERT INTO "issues" VALUES(6,'deps','Stick to wake nobody for mere warnings','Trigger: When doing this kind of work
The person said: "wake nobody for mere warnings"
Wanted: Stick to wake nobody for mere warnings.','closed','2026-12-25',NULL,'',0,'','2026-12-25 10:21:55.610222','merged',1,NULL,'learning','Stick to wake nobody for mere warnings.','','2026-12-25 10:21:55.502796','','user','2026-12-25 10:21:55.430544',0,'','','medium',NULL,'','mechanical',NULL,'When doing this kind of work',NULL,'','','','',NULL,5,3,NULL);
INSERT INTO "issues" VALUES(7,'deps','Commit the lockfile with every upgrade','Seen 2 times in 2 repositories of 2 products: Adding a package no, commit the lockfile with every upgrade
Wanted: Commit the lockfile with every upgrade','open','2026-12-25',NULL,'',2,'Adding a package no, commit the lockfile with every upgrade',NULL,'',2,NULL,'learning','Commit the lockfile with every upgrade','','2026-12-25 10:22:02.832199','','reality',NULL,0,'','','medium',NULL,'','judgmental',NULL,'Commit the lockfile with every upgrade',NULL,'','Commit the lockfile with every upgrade','','',NULL,NULL,NULL,NULL);
CREATE TABLE "skills" ("skill_name" varchar(255) NOT NULL PRIMARY KEY, "what_it_does" text NULL, "stage" varchar(16) NULL, "open_issues" integer DEFAULT 0 NOT NULL, "last_updated" date NULL, "identity" varchar(40) DEFAULT '' NOT NULL, "kind" varchar(16) DEFAULT 'skill' NOT NULL, "relative_path" text DEFAULT '' NOT NULL, "scope" varchar(255) DEFAULT '' NOT NULL, "scope_kind" varchar(16) DEFAULT '' NOT NULL, "merged_into_id" varchar(255) NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "project_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "ck_skills_stage" CHECK ("stage" IN ('planned', 'live')));
INSERT INTO "skills" VALUES('deps','Add, remove and upgrade npm packages and dependencies.','live',4,'2026-12-25','a9d71e349515678cbc7416edb873ff59de4c9b9a','skill','.claude/skills/deps/SKILL.md','ada','user',NULL,NULL);
INSERT INTO "skills" VALUES('packages',NULL,NULL,0,NULL,'','skill','','','','deps',NULL);
CREATE TABLE "tracker_capturerun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "machine" varchar(32) NOT NULL, "owner" varchar(150) NOT NULL, "started_at" datetime NOT NULL, "finished_at" datetime NULL, "judge" varchar(200) NOT NULL, "summary" text NOT NULL CHECK ((JSON_VALID("summary") OR "summary" IS NULL)));
INSERT INTO "tracker_capturerun" VALUES(1,'0e81745b4a5b8240','ada','2026-12-25 10:21:46.386724','2026-12-25 10:21:49.245917','command:python3 -IS /tmp/correctionloop-example/model.py','{"files": 3, "read": 3, "unchanged": 0, "conversations": 3, "messages": 8, "bad_lines": 0, "unreadable_messages": 0, "discarded": 0, "pending": 0, "looked_in": ["/tmp/correctionloop-example/.claude/projects", "/tmp/correctionloop-example/.config/claude/projects", "/tmp/correctionloop-example/.codex/sessions", "/tmp/correctionloop-example/.codex/archived_sessions", "/tmp/correctionloop-example/.gemini/tmp", "/tmp/correctionloop-example/.cursor/projects", "/tmp/correctionloop-example/.copilot/session-state", "/tmp/correctionloop-example/.local/share/opencode"], "skipped": {}, "outcomes": {"filed": 3, "repeat": 1}, "warnings": [], "failures": []}');
INSERT INTO "tracker_capturerun" VALUES(2,'0e81745b4a5b8240','ada','2026-12-25 10:21:52.370276','2026-12-25 10:21:54.308110','local','{"files": 4, "read": 1, "unchanged": 3, "conversations": 1, "messages": 2, "bad_lines": 0, "unreadable_messages": 0, "discarded": 0, "pending": 0, "looked_in": ["/tmp/correctionloop-example/.claude/projects", "/tmp/correctionloop-example/.config/claude/projects", "/tmp/correctionloop-example/.codex/sessions", "/tmp/correctionloop-example/.codex/archived_sessions", "/tmp/correctionloop-example/.gemini/tmp", "/tmp/correctionloop-example/.cursor/projects", "/tmp/correctionloop-example/.copilot/session-state", "/tmp/correctionloop-example/.local/share/opencode"], "skipped": {}, "outcomes": {"filed": 1}, "warnings": [], "failures": []}');
INSERT INTO "tracker_capturerun" VALUES(3,'0e81745b4a5b8240','ada','2026-12-25 10:21:55.733530','2026-12-25 10:21:56.012416','local','{"files": 5, "read": 1, "unchanged": 4, "conversations": 1, "messages": 1, "bad_lines": 0, "unreadable_messages": 0, "discarded": 0, "pending": 0, "looked_in": ["/tmp/correctionloop-example/.claude/projects", "/tmp/correctionloop-example/.config/claude/projects", "/tmp/correctionloop-example/.codex/sessions", "/tmp/correctionloop-example/.codex/archived_sessions", "/tmp/correctionloop-example/.gemini/tmp", "/tmp/correctionloop-example/.cursor/projects", "/tmp/correctionloop-example/.copilot/session-state", "/tmp/correctionloop-example/.local/share/opencode"], "skipped": {}, "outcomes": {}, "warnings": [], "failures": []}');
INSERT INTO "tracker_capturerun" VALUES(4,'0e81745b4a5b8240','ada','2026-12-25 10:21:56.420517','2026-12-25 10:21:56.789668','command:python3 -IS /tmp/correctionloop-example/model.py','{"files": 5, "read": 0, "unchanged": 5, "conversations": 0, "messages": 0, "bad_lines": 0, "unreadable_messages": 0, "discarded": 0, "pending": 0, "looked_in": ["/tmp/correctionloop-example/.claude/projects", "/tmp/correctionloop-example/.config/claude/projects", "/tmp/correctionloop-example/.codex/sessions", "/tmp/correctionloop-example/.codex/archived_sessions", "/tmp/correctionloop-example/.gemini/tmp", "/tmp/correctionloop-example/.cursor/projects", "/tmp/correctionloop-example/.copilot/session-state", "/tmp/correctionloop-example/.local/share/opencode"], "skipped": {}, "outcomes": {}, "warnings": [], "failures": []}');
CREATE TABLE "tracker_cataloguelock" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT);
INSERT INTO "tracker_cataloguelock" VALUES(1);
CREATE TABLE "tracker_conversation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "agent" varchar(32) NOT NULL, "native_id" varchar(200) NOT NULL, "occasion" varchar(40) NOT NULL, "owner" varchar(150) NOT NULL, "title" varchar(200) NOT NULL, "branch" varchar(200) NOT NULL, "headless" bool NOT NULL, "started_at" datetime NULL, "last_at" datetime NULL, "project_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_conversation" VALUES(1,'994d3b836e303250517073a1935fb4c5339a0638','claude-code','session-checkout','ab8f375687ef2d1b96d54b9d8cd3427b60c0ad7d','ada','','',0,'2026-12-25 09:21:36.839989','2026-12-25 09:22:00.839989',1);
INSERT INTO "tracker_conversation" VALUES(2,'ec009469b56ac48d28a8e7460e027b2f01bf7910','claude-code','session-basket','f669a0eeac6c011886de12a9a70173c3e42fc54f','ada','','',0,'2026-12-25 09:21:36.841370','2026-12-25 09:21:46.841370',1);
INSERT INTO "tracker_conversation" VALUES(3,'ee21ec7db44ef5d5a7bfdfd7516149e6dd8abe59','claude-code','session-blog','78ba2c6cc4a08d9cd3a46b25164670f6386d6edc','ada','','',0,'2026-12-25 09:21:36.841919','2026-12-25 09:21:46.841919',2);
INSERT INTO "tracker_conversation" VALUES(4,'6a59f6c565fc469fdb997e3a3ee843f007e6425c','claude-code','session-search','18e842d6a6cdc39e19a177190823789e4bca0f4e','ada','','',0,'2026-12-25 09:21:53.347882','2026-12-25 09:22:03.347882',1);
INSERT INTO "tracker_conversation" VALUES(5,'f462417488b6a0d67be364234ca44d3cf190534b','claude-code','session-later','f54ba7346fc4e667bcc8fc75ef8222362c7e9f4e','ada','','',0,'2026-12-25 10:21:56.698561','2026-12-25 10:22:00.698561',1);
CREATE TABLE "tracker_correction" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "state" varchar(16) NOT NULL, "reason" varchar(32) NOT NULL, "kind" varchar(16) NOT NULL, "quote" text NOT NULL, "context" text NOT NULL CHECK ((JSON_VALID("context") OR "context" IS NULL)), "said_at" datetime NOT NULL, "owner" varchar(150) NOT NULL, "task" varchar(200) NOT NULL, "occasion" varchar(40) NOT NULL, "agent" varchar(64) NOT NULL, "judge" varchar(200) NOT NULL, "score" real NOT NULL, "rank" real NOT NULL, "title" text NOT NULL, "scenario" text NOT NULL, "expected" text NOT NULL, "cause" text NOT NULL, "pattern_key" varchar(200) NOT NULL, "rule_key" varchar(64) NOT NULL, "area" varchar(100) NOT NULL, "priority" varchar(16) NOT NULL, "gap" varchar(16) NOT NULL, "written_rule" text NOT NULL, "suggested_name" varchar(100) NOT NULL, "group" varchar(40) NOT NULL, "details" text NOT NULL CHECK ((JSON_VALID("details") OR "details" IS NULL)), "decided_by" varchar(200) NOT NULL, "decided_at" datetime NULL, "created_at" datetime NOT NULL, "conflicts_with_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "conversation_id" bigint NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED, "first_issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "likely_issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "skill_id" varchar(255) NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "message_id" bigint NULL REFERENCES "tracker_message" ("id") DEFERRABLE INITIALLY DEFERRED, "project_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_correction" VALUES(1,'ec5330764e9396539f8d723727be29723f54194d','filed','','user','no, always use pnpm here, because the Zanzibar contract forbids npm','{"prev_user": "add a package for the checkout page", "prev_assistant": "Installed checkout-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install checkout-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','2026-12-25 09:21:43.839989','ada','','ab8f375687ef2d1b96d54b9d8cd3427b60c0ad7d','','command:python3 -IS /tmp/correctionloop-example/model.py',0.9,0.9,'Always use pnpm here','Adding a package','Always use pnpm here.','','','0e7f8bec9aa4535b282a417cd2a4ea7ee027d9cc','process','medium','missing','','','ec5330764e9396539f8d723727be29723f54194d','{}','',NULL,'2026-12-25 10:21:46.872341',NULL,1,NULL,1,NULL,'deps',2,1);
INSERT INTO "tracker_correction" VALUES(2,'c6504fde04219270af19bfa0a6a291057a0a8478','filed','','user','no, always use pnpm here','{"prev_user": "add a package for the basket page", "prev_assistant": "Installed basket-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install basket-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','2026-12-25 09:21:43.841370','ada','','f669a0eeac6c011886de12a9a70173c3e42fc54f','','command:python3 -IS /tmp/correctionloop-example/model.py',0.9,0.9,'Always use pnpm here','Adding a package','Always use pnpm here.','','','6b88d00c5e1f4bf7a720d73d7a377e5600ef0d10','process','medium','missing','','','ec5330764e9396539f8d723727be29723f54194d','{}','',NULL,'2026-12-25 10:21:46.872627',NULL,2,NULL,1,NULL,'deps',6,1);
INSERT INTO "tracker_correction" VALUES(3,'6d7dbf00268dfc797d35c1109ee18d3ebb36b8c9','filed','','user','no, commit the lockfile with every upgrade','{"prev_user": "add a package for the blog page", "prev_assistant": "Installed blog-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install blog-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','2026-12-25 09:21:43.841919','ada','','78ba2c6cc4a08d9cd3a46b25164670f6386d6edc','','command:python3 -IS /tmp/correctionloop-example/model.py',0.9,0.9,'Commit the lockfile with every upgrade','Adding a package','Commit the lockfile with every upgrade.','','','f72558c14082b895852f1a65f617107b856f65af','process','medium','missing','','','','{}','',NULL,'2026-12-25 10:21:46.872822',NULL,3,NULL,2,NULL,'deps',8,2);
INSERT INTO "tracker_correction" VALUES(4,'a5133e719f21c0ef644d4b8a083c30e1300391f2','filed','','user','no, pin the Okapi client to an exact version','{"prev_user": "no, always use pnpm here, because the Zanzibar contract forbids npm", "prev_assistant": "Installed checkout-widgets.", "prev_tools": ["Bash: echo ''no, always use pnpm here, because the Zanzibar contract forbids npm'' >> notes.txt", "Bash: npm install checkout-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','2026-12-25 09:21:50.839989','ada','','ab8f375687ef2d1b96d54b9d8cd3427b60c0ad7d','','command:python3 -IS /tmp/correctionloop-example/model.py',0.9,0.9,'Pin the okapi client to an exact version','Adding a package','Pin the okapi client to an exact version.','','','e61418fa65a21c315019fc15b3438df9628d4c89','process','medium','missing','','','','{}','',NULL,'2026-12-25 10:21:46.872976',NULL,1,NULL,3,NULL,'deps',3,1);
INSERT INTO "tracker_correction" VALUES(5,'4d7dd1ec26986943fefe3c115619c1001a457d3e','set_aside','rejudged','user','please keep the changelog sorted from now on, always','{"prev_user": "add a package for the search page", "prev_assistant": "Installed search-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install search-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','2026-12-25 09:22:00.347882','ada','','18e842d6a6cdc39e19a177190823789e4bca0f4e','','local',0.8993,0.8993,'Keep the changelog sorted from now on, always','When updating the changelog','Keep the changelog sorted from now on, always.','','','70f77fa1d97ad8e15951dc880453ef153edbfb90','docs','medium','','','changelog','','{}','',NULL,'2026-12-25 10:21:54.054732',NULL,4,NULL,NULL,NULL,'deps',10,1);
INSERT INTO "tracker_correction" VALUES(6,'2338cfcf47e37561f2def759dc6f70fbe4850b1d','review','','user','always write dates as ISO 8601 in reports','{}','2026-12-25 10:21:54.845940','ada','','d71ad05888cd5aef2212422dcbd354bd4e6a192b','','stated',1.0,1.0,'Always write dates as ISO 8601 in reports','When doing this kind of work','Always write dates as ISO 8601 in reports.','','','49512e6663af5a5c482f1322435d5552dfc40517','','medium','','','','','{"rule_class": "mechanical"}','',NULL,'2026-12-25 10:21:54.846038',NULL,NULL,NULL,NULL,NULL,NULL,NULL,3);
INSERT INTO "tracker_correction" VALUES(7,'07c9594108ee4e76c9eee58909c0b8efe7623449','filed','','user','never page the on-call team for a warning','{}','2026-12-25 10:21:55.040516','ada','','0e1d0367a37505d63f8efb12ad9dca3774871e8e','','stated',1.0,1.0,'Never page the on-call team for a warning','When doing this kind of work','Never page the on-call team for a warning.','','','5e7c47534a01e7018338b07aff903fba05968218','','medium','','','','','{"rule_class": "mechanical"}','ada','2026-12-25 10:21:55.185691','2026-12-25 10:21:55.040616',NULL,NULL,NULL,5,NULL,NULL,NULL,3);
INSERT INTO "tracker_correction" VALUES(8,'21bf509158880a850d6981c035145bf2659b20c1','filed','','user','wake nobody for mere warnings','{}','2026-12-25 10:21:55.430544','ada','42','1faf9009fd9f3789015e1b07b1cba2a6f6953fae','','stated',1.0,1.0,'Stick to wake nobody for mere warnings','When doing this kind of work','Stick to wake nobody for mere warnings.','','','2241263be6f55ff48aaa62e84f17a32af0742602','','medium','','','','','{"rule_class": "mechanical"}','',NULL,'2026-12-25 10:21:55.430646',NULL,NULL,6,5,5,'deps',NULL,3);
CREATE TABLE "tracker_event" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "actor" varchar(200) NOT NULL, "action" varchar(32) NOT NULL, "note" text NOT NULL, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_event" VALUES(1,'2026-12-25 10:21:47.005489','capture','filed','',1);
INSERT INTO "tracker_event" VALUES(2,'2026-12-25 10:21:47.040882','capture','repeat','heard 2 times',1);
INSERT INTO "tracker_event" VALUES(3,'2026-12-25 10:21:47.095666','capture','filed','',2);
INSERT INTO "tracker_event" VALUES(4,'2026-12-25 10:21:47.162130','capture','filed','',3);
INSERT INTO "tracker_event" VALUES(5,'2026-12-25 10:21:49.697929','ada','drafted','proposal 1',1);
INSERT INTO "tracker_event" VALUES(6,'2026-12-25 10:21:49.700820','ada','drafted','proposal 1',3);
INSERT INTO "tracker_event" VALUES(7,'2026-12-25 10:21:50.091040','ada','edited','watch',1);
INSERT INTO "tracker_event" VALUES(8,'2026-12-25 10:21:50.092966','ada','saved','proposal 1',1);
INSERT INTO "tracker_event" VALUES(9,'2026-12-25 10:21:50.112716','ada','edited','watch',3);
INSERT INTO "tracker_event" VALUES(10,'2026-12-25 10:21:50.131204','ada','saved','proposal 1',3);
INSERT INTO "tracker_event" VALUES(11,'2026-12-25 10:21:51.002337','ada','proof','behavior, passed: The old text failed 3 of 3 times, and the new one held every time.',1);
INSERT INTO "tracker_event" VALUES(12,'2026-12-25 10:21:51.034754','ada','closed','on a behavior proof',1);
INSERT INTO "tracker_event" VALUES(13,'2026-12-25 10:21:51.781093','ada','proof','behavior, passed: The old text failed 3 of 3 times, and the new one held every time.',3);
INSERT INTO "tracker_event" VALUES(14,'2026-12-25 10:21:51.782249','ada','closed','on a behavior proof',3);
INSERT INTO "tracker_event" VALUES(15,'2026-12-25 10:21:51.967908','ada','drafted','proposal 2',2);
INSERT INTO "tracker_event" VALUES(16,'2026-12-25 10:21:54.201828','capture','filed','',4);
INSERT INTO "tracker_event" VALUES(17,'2026-12-25 10:21:55.226031','ada','filed','',5);
INSERT INTO "tracker_event" VALUES(18,'2026-12-25 10:21:55.504250','ada','filed','',6);
INSERT INTO "tracker_event" VALUES(19,'2026-12-25 10:21:55.614787','ada','merged','into #5',6);
INSERT INTO "tracker_event" VALUES(20,'2026-12-25 10:21:55.616243','ada','absorbed','#6',5);
INSERT INTO "tracker_event" VALUES(21,'2026-12-25 10:21:55.681600','ada','edited','watch_match',1);
INSERT INTO "tracker_event" VALUES(22,'2026-12-25 10:21:56.077736','ada','guarded','test -e clean',1);
INSERT INTO "tracker_event" VALUES(23,'2026-12-25 10:21:56.179205','ada','proof','artifact, passed: The guard `test -e clean` is clean (never seen to fail).',1);
INSERT INTO "tracker_event" VALUES(24,'2026-12-25 10:21:56.329410','ada','proof','artifact, failed: The guard `test -e clean` fails with exit code 1.',1);
INSERT INTO "tracker_event" VALUES(25,'2026-12-25 10:21:56.353991','ada','reopened','The guard `test -e clean` fails with exit code 1.',1);
INSERT INTO "tracker_event" VALUES(26,'2026-12-25 10:21:56.747626','capture','withdrawn','A language model read the message again and judged otherwise.',4);
INSERT INTO "tracker_event" VALUES(27,'2026-12-25 10:22:02.844275','ada','filed','',7);
INSERT INTO "tracker_event" VALUES(28,'2026-12-25 10:22:02.880573','ada','contract','contract 1',7);
INSERT INTO "tracker_event" VALUES(29,'2026-12-25 10:22:02.945220','ada','contract_result','contract 1: kept',7);
CREATE TABLE "tracker_forgotten" ("key" varchar(40) NOT NULL PRIMARY KEY);
INSERT INTO "tracker_forgotten" VALUES('9d58c131c3d13eaedfdd64530bde7df0b086ee55');
CREATE TABLE "tracker_guard" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "command" text NOT NULL, "origin" varchar(16) NOT NULL, "folder" text NOT NULL, "created_at" datetime NOT NULL, "retired_at" datetime NULL, "ran_at" datetime NULL, "outcome" varchar(16) NOT NULL, "output" text NOT NULL, "seen_failing" bool NOT NULL, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_guard" VALUES(1,'test -e clean','person','/tmp/correctionloop-example/shop','2026-12-25 10:21:56.077672',NULL,'2026-12-25 10:21:56.310977','failing','',1,1);
CREATE TABLE "tracker_job" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(16) NOT NULL, "state" varchar(16) NOT NULL, "arguments" text NOT NULL CHECK ((JSON_VALID("arguments") OR "arguments" IS NULL)), "actor" varchar(200) NOT NULL, "task_id" varchar(64) NOT NULL, "machine" varchar(32) NOT NULL, "alive_at" datetime NOT NULL, "attempts" integer NOT NULL, "steps_done" integer NOT NULL, "steps" integer NOT NULL, "message" text NOT NULL, "created_at" datetime NOT NULL, "skill_id" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "proposal_id" bigint NULL REFERENCES "tracker_proposal" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_job" VALUES(1,'prove','failed','{"issues": [1]}','ada','8cb582e6-b9f5-4ebc-bb13-c3bb5bf06550','0e81745b4a5b8240','2026-12-25 10:21:56.980941',1,0,1,'Nothing was saved for issue 1 since it was reopened, so there is nothing to prove.','2026-12-25 10:21:56.834925','deps',NULL);
CREATE TABLE "tracker_message" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "echo" varchar(40) NOT NULL, "line" integer NOT NULL, "kind" varchar(16) NOT NULL, "said_at" datetime NOT NULL, "stored_at" datetime NOT NULL, "text" text NOT NULL, "context" text NOT NULL CHECK ((JSON_VALID("context") OR "context" IS NULL)), "step" varchar(8) NOT NULL, "judge" varchar(200) NOT NULL, "score" real NULL, "verdict" text NULL CHECK ((JSON_VALID("verdict") OR "verdict" IS NULL)), "unreadable" bool NOT NULL, "conversation_id" bigint NOT NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED, "source_id" bigint NULL REFERENCES "tracker_sourcefile" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_message" VALUES(1,'838d395670d782500acdda69db1e05fefc7fcd45','8c36cf7c751d51a0931bb20f406d2ed7583c4bb9',1,'typed','2026-12-25 09:21:36.839989','2026-12-25 10:21:46.421264','add a package for the checkout page','{"prev_user": "", "prev_assistant": "", "prev_tools": [], "loaded": [], "interrupted": false, "rejected_tool": false}','done','command:python3 -IS /tmp/correctionloop-example/model.py',0.05,'{"score": 0.05, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,1,1);
INSERT INTO "tracker_message" VALUES(2,'d225d332eca5b2e94176efef22ad9d0d20f89c2a','8f3f9f7c93649e7f57ab14656a904e2fde2eb74e',8,'typed','2026-12-25 09:21:43.839989','2026-12-25 10:21:46.421310','no, always use pnpm here, because the Zanzibar contract forbids npm','{"prev_user": "add a package for the checkout page", "prev_assistant": "Installed checkout-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install checkout-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','done','command:python3 -IS /tmp/correctionloop-example/model.py',0.9,'{"score": 0.9, "findings": [{"title": "Always use pnpm here", "scenario": "Adding a package", "expected": "Always use pnpm here.", "excerpt": "no, always use pnpm here, because the Zanzibar contract forbids npm", "kind": "user", "certain": true, "scope": "skill", "skill": "deps", "suggested_name": "", "pattern_key": "", "area": "process", "priority": "medium", "gap": "missing", "written_rule": "", "cause": ""}], "skill": "deps", "one_off": false, "unreadable": false, "discarded": 0}',0,1,1);
INSERT INTO "tracker_message" VALUES(3,'6cc49e637c09656a12374d5a5ec5674e830eac73','3ccdf06c7f26e846606be0da3c6d837531c3ff1a',15,'typed','2026-12-25 09:21:50.839989','2026-12-25 10:21:46.421322','no, pin the Okapi client to an exact version','{"prev_user": "no, always use pnpm here, because the Zanzibar contract forbids npm", "prev_assistant": "Installed checkout-widgets.", "prev_tools": ["Bash: echo ''no, always use pnpm here, because the Zanzibar contract forbids npm'' >> notes.txt", "Bash: npm install checkout-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','done','command:python3 -IS /tmp/correctionloop-example/model.py',0.9,'{"score": 0.9, "findings": [{"title": "Pin the okapi client to an exact version", "scenario": "Adding a package", "expected": "Pin the okapi client to an exact version.", "excerpt": "no, pin the Okapi client to an exact version", "kind": "user", "certain": true, "scope": "skill", "skill": "deps", "suggested_name": "", "pattern_key": "", "area": "process", "priority": "medium", "gap": "missing", "written_rule": "", "cause": ""}], "skill": "deps", "one_off": false, "unreadable": false, "discarded": 0}',0,1,1);
INSERT INTO "tracker_message" VALUES(5,'2e1d1287d0b8098cd35df79b1e6b0322ff89fbb1','d2139b61dce52d98fd94afdbd76ff9007070d07a',1,'typed','2026-12-25 09:21:36.841370','2026-12-25 10:21:46.424694','add a package for the basket page','{"prev_user": "", "prev_assistant": "", "prev_tools": [], "loaded": [], "interrupted": false, "rejected_tool": false}','done','command:python3 -IS /tmp/correctionloop-example/model.py',0.05,'{"score": 0.05, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,2,2);
INSERT INTO "tracker_message" VALUES(6,'3371cbf628f6b378dd6e4dc5b89935c97feb68d7','8d1b608bcc77c6676ff4b8ec69b4f5ddf336e492',8,'typed','2026-12-25 09:21:43.841370','2026-12-25 10:21:46.424719','no, always use pnpm here','{"prev_user": "add a package for the basket page", "prev_assistant": "Installed basket-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install basket-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','done','command:python3 -IS /tmp/correctionloop-example/model.py',0.9,'{"score": 0.9, "findings": [{"title": "Always use pnpm here", "scenario": "Adding a package", "expected": "Always use pnpm here.", "excerpt": "no, always use pnpm here", "kind": "user", "certain": true, "scope": "skill", "skill": "deps", "suggested_name": "", "pattern_key": "", "area": "process", "priority": "medium", "gap": "missing", "written_rule": "", "cause": ""}], "skill": "deps", "one_off": false, "unreadable": false, "discarded": 0}',0,2,2);
INSERT INTO "tracker_message" VALUES(7,'8a4d504694c3ad4db0c40dc3e44165ba3180b779','cdd72d90876bc00c9e9174642125e64bcd1c97dd',1,'typed','2026-12-25 09:21:36.841919','2026-12-25 10:21:46.446814','add a package for the blog page','{"prev_user": "", "prev_assistant": "", "prev_tools": [], "loaded": [], "interrupted": false, "rejected_tool": false}','done','command:python3 -IS /tmp/correctionloop-example/model.py',0.05,'{"score": 0.05, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,3,3);
INSERT INTO "tracker_message" VALUES(8,'3d009230e96d9b7e162bf79baecfe542c5837f1a','5adab549663da0aaf6676948d1743ab22f93eda6',8,'typed','2026-12-25 09:21:43.841919','2026-12-25 10:21:46.446861','no, commit the lockfile with every upgrade','{"prev_user": "add a package for the blog page", "prev_assistant": "Installed blog-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install blog-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','done','command:python3 -IS /tmp/correctionloop-example/model.py',0.9,'{"score": 0.9, "findings": [{"title": "Commit the lockfile with every upgrade", "scenario": "Adding a package", "expected": "Commit the lockfile with every upgrade.", "excerpt": "no, commit the lockfile with every upgrade", "kind": "user", "certain": true, "scope": "skill", "skill": "deps", "suggested_name": "", "pattern_key": "", "area": "process", "priority": "medium", "gap": "missing", "written_rule": "", "cause": ""}], "skill": "deps", "one_off": false, "unreadable": false, "discarded": 0}',0,3,3);
INSERT INTO "tracker_message" VALUES(9,'6bf4d0061ec283f293fd9725b8659758d5529d9c','725834f5334613f813b86ae3e3e1f7ef8c46dfaa',1,'typed','2026-12-25 09:21:53.347882','2026-12-25 10:21:52.416274','add a package for the search page','{"prev_user": "", "prev_assistant": "", "prev_tools": [], "loaded": [], "interrupted": false, "rejected_tool": false}','done','command:python3 -IS /tmp/correctionloop-example/model.py',0.05,'{"score": 0.05, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,4,4);
INSERT INTO "tracker_message" VALUES(10,'b2142aadac2f4fec00051ac7a2bac002a9dac086','df7ecfb66b713b129e389024aff122a9f286b2b5',8,'typed','2026-12-25 09:22:00.347882','2026-12-25 10:21:52.416305','please keep the changelog sorted from now on, always','{"prev_user": "add a package for the search page", "prev_assistant": "Installed search-widgets.", "prev_tools": ["Skill: deps", "Bash: npm install search-widgets"], "loaded": ["deps"], "interrupted": false, "rejected_tool": false}','done','command:python3 -IS /tmp/correctionloop-example/model.py',0.05,'{"score": 0.05, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,4,4);
INSERT INTO "tracker_message" VALUES(11,'9a5f229515b4ab3441f0d25cac54271a8915b819','9a86e715a0246f31fd4bf5ef9a36d6d8a01a5525',1,'typed','2026-12-25 10:21:56.698561','2026-12-25 10:21:55.760909','add a package for the later page','{"prev_user": "", "prev_assistant": "", "prev_tools": [], "loaded": [], "interrupted": false, "rejected_tool": false}','done','command:python3 -IS /tmp/correctionloop-example/model.py',0.05,'{"score": 0.05, "findings": [], "skill": null, "one_off": false, "unreadable": false, "discarded": 0}',0,5,5);
CREATE TABLE "tracker_modelcall" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "model" varchar(200) NOT NULL, "task" varchar(50) NOT NULL, "input_tokens" integer unsigned NOT NULL CHECK ("input_tokens" >= 0), "output_tokens" integer unsigned NOT NULL CHECK ("output_tokens" >= 0), "cost" real NOT NULL, "estimated" bool NOT NULL, "failed" bool NOT NULL, "at" datetime NOT NULL);
INSERT INTO "tracker_modelcall" VALUES(1,'command:python3 -IS /tmp/correctionloop-example/model.py','judge',2212,521,0.0,1,0,'2026-12-25 10:21:46.697969');
INSERT INTO "tracker_modelcall" VALUES(2,'command:python3 -IS /tmp/correctionloop-example/model.py','written',477,29,0.0,1,0,'2026-12-25 10:21:46.830577');
INSERT INTO "tracker_modelcall" VALUES(3,'command:python3 -IS /tmp/correctionloop-example/model.py','match',643,33,0.0,1,0,'2026-12-25 10:21:46.966564');
INSERT INTO "tracker_modelcall" VALUES(4,'command:python3 -IS /tmp/correctionloop-example/model.py','situation',514,42,0.0,1,0,'2026-12-25 10:21:50.399034');
INSERT INTO "tracker_modelcall" VALUES(5,'command:python3 -IS /tmp/correctionloop-example/model.py','replay',360,72,0.0,1,0,'2026-12-25 10:21:50.570815');
INSERT INTO "tracker_modelcall" VALUES(6,'command:python3 -IS /tmp/correctionloop-example/model.py','replay',360,72,0.0,1,0,'2026-12-25 10:21:50.603207');
INSERT INTO "tracker_modelcall" VALUES(7,'command:python3 -IS /tmp/correctionloop-example/model.py','replay',360,72,0.0,1,0,'2026-12-25 10:21:50.627141');
INSERT INTO "tracker_modelcall" VALUES(8,'command:python3 -IS /tmp/correctionloop-example/model.py','replay',411,125,0.0,1,0,'2026-12-25 10:21:50.650712');
INSERT INTO "tracker_modelcall" VALUES(9,'command:python3 -IS /tmp/correctionloop-example/model.py','replay',411,125,0.0,1,0,'2026-12-25 10:21:50.658697');
INSERT INTO "tracker_modelcall" VALUES(10,'command:python3 -IS /tmp/correctionloop-example/model.py','replay',411,125,0.0,1,0,'2026-12-25 10:21:50.662609');
INSERT INTO "tracker_modelcall" VALUES(11,'command:python3 -IS /tmp/correctionloop-example/model.py','grade',406,19,0.0,1,0,'2026-12-25 10:21:50.800884');
INSERT INTO "tracker_modelcall" VALUES(12,'command:python3 -IS /tmp/correctionloop-example/model.py','grade',406,19,0.0,1,0,'2026-12-25 10:21:50.847574');
INSERT INTO "tracker_modelcall" VALUES(13,'command:python3 -IS /tmp/correctionloop-example/model.py','grade',406,19,0.0,1,0,'2026-12-25 10:21:50.859286');
INSERT INTO "tracker_modelcall" VALUES(14,'command:python3 -IS /tmp/correctionloop-example/model.py','grade',459,19,0.0,1,0,'2026-12-25 10:21:50.879044');
INSERT INTO "tracker_modelcall" VALUES(15,'command:python3 -IS /tmp/correctionloop-example/model.py','grade',459,19,0.0,1,0,'2026-12-25 10:21:50.911130');
INSERT INTO "tracker_modelcall" VALUES(16,'command:python3 -IS /tmp/correctionloop-example/model.py','grade',459,19,0.0,1,0,'2026-12-25 10:21:50.942930');
INSERT INTO "tracker_modelcall" VALUES(17,'command:python3 -IS /tmp/correctionloop-example/model.py','situation',551,41,0.0,1,0,'2026-12-25 10:21:51.198574');
INSERT INTO "tracker_modelcall" VALUES(18,'command:python3 -IS /tmp/correctionloop-example/model.py','replay',369,72,0.0,1,0,'2026-12-25 10:21:51.359092');
INSERT INTO "tracker_modelcall" VALUES(19,'command:python3 -IS /tmp/correctionloop-example/model.py','replay',420,125,0.0,1,0,'2026-12-25 10:21:51.391023');
INSERT INTO "tracker_modelcall" VALUES(20,'command:python3 -IS /tmp/correctionloop-example/model.py','replay',369,72,0.0,1,0,'2026-12-25 10:21:51.423070');
INSERT INTO "tracker_modelcall" VALUES(21,'command:python3 -IS /tmp/correctionloop-example/model.py','replay',369,72,0.0,1,0,'2026-12-25 10:21:51.442796');
INSERT INTO "tracker_modelcall" VALUES(22,'command:python3 -IS /tmp/correctionloop-example/model.py','replay',420,125,0.0,1,0,'2026-12-25 10:21:51.458551');
INSERT INTO "tracker_modelcall" VALUES(23,'command:python3 -IS /tmp/correctionloop-example/model.py','replay',420,125,0.0,1,0,'2026-12-25 10:21:51.474584');
INSERT INTO "tracker_modelcall" VALUES(24,'command:python3 -IS /tmp/correctionloop-example/model.py','grade',421,25,0.0,1,0,'2026-12-25 10:21:51.628449');
INSERT INTO "tracker_modelcall" VALUES(25,'command:python3 -IS /tmp/correctionloop-example/model.py','grade',421,25,0.0,1,0,'2026-12-25 10:21:51.659049');
INSERT INTO "tracker_modelcall" VALUES(26,'command:python3 -IS /tmp/correctionloop-example/model.py','grade',421,25,0.0,1,0,'2026-12-25 10:21:51.674923');
INSERT INTO "tracker_modelcall" VALUES(27,'command:python3 -IS /tmp/correctionloop-example/model.py','grade',474,24,0.0,1,0,'2026-12-25 10:21:51.702787');
INSERT INTO "tracker_modelcall" VALUES(28,'command:python3 -IS /tmp/correctionloop-example/model.py','grade',474,24,0.0,1,0,'2026-12-25 10:21:51.728527');
INSERT INTO "tracker_modelcall" VALUES(29,'command:python3 -IS /tmp/correctionloop-example/model.py','grade',474,24,0.0,1,0,'2026-12-25 10:21:51.740509');
INSERT INTO "tracker_modelcall" VALUES(30,'command:python3 -IS /tmp/correctionloop-example/model.py','judge',1905,65,0.0,1,0,'2026-12-25 10:21:56.634711');
CREATE TABLE "tracker_modelreply" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "reply" text NOT NULL, "at" datetime NOT NULL);
INSERT INTO "tracker_modelreply" VALUES(26,'3ad015ee9c2c4fb98322fc544fa4d83d5838af26','{"messages": [{"id": 1, "kind": "none", "score": 0.05, "skill": "", "findings": []}, {"id": 2, "kind": "none", "score": 0.05, "skill": "", "findings": []}, {"id": 3, "kind": "none", "score": 0.05, "skill": "", "findings": []}]}','2026-12-25 10:21:56.625112');
CREATE TABLE "tracker_policychange" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(64) NOT NULL, "previous" integer NOT NULL, "value" integer NOT NULL, "why" text NOT NULL, "actor" varchar(200) NOT NULL, "at" datetime NOT NULL);
INSERT INTO "tracker_policychange" VALUES(1,'backlog',3,2,'','ada','2026-12-25 10:21:57.140442');
CREATE TABLE "tracker_project" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "name" varchar(200) NOT NULL, "address" text NOT NULL, "product" varchar(200) NOT NULL, "excluded" bool NOT NULL, "merged_into_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_project" VALUES(1,'dc7ce28fa0cea03b003acb23ac11b1f4e3f3a73d','shop','/tmp/correctionloop-example/shop','',0,NULL);
INSERT INTO "tracker_project" VALUES(2,'918c472cbe7e40f67b0706907d9e850f0fcaebc6','journal','/tmp/correctionloop-example/journal','',0,NULL);
INSERT INTO "tracker_project" VALUES(3,'cf6f3534ce0398a1e7eb7941d00ae8fab797320e','correctionloop-example','/tmp/correctionloop-example','',0,NULL);
CREATE TABLE "tracker_projectfolder" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "machine" varchar(32) NOT NULL, "path" text NOT NULL, "root" text NOT NULL, "main_root" text NOT NULL, "project_id" bigint NOT NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_projectfolder" VALUES(1,'f1c6110d09c3b9be8d09ee59ac3126e9da2efcd7','0e81745b4a5b8240','/tmp/correctionloop-example/shop','/tmp/correctionloop-example/shop','/tmp/correctionloop-example/shop',1);
INSERT INTO "tracker_projectfolder" VALUES(2,'206feb73cd9d80b0e61c09caf6e5e83d73c7cb51','0e81745b4a5b8240','/tmp/correctionloop-example/journal','/tmp/correctionloop-example/journal','/tmp/correctionloop-example/journal',2);
INSERT INTO "tracker_projectfolder" VALUES(3,'983b2b8aede0e7bac8a819dbaa98e2f42afe62a6','0e81745b4a5b8240','/tmp/correctionloop-example','/tmp/correctionloop-example','/tmp/correctionloop-example',3);
CREATE TABLE "tracker_proof" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "level" varchar(16) NOT NULL, "verdict" varchar(16) NOT NULL, "summary" text NOT NULL, "evidence" text NOT NULL CHECK ((JSON_VALID("evidence") OR "evidence" IS NULL)), "actor" varchar(200) NOT NULL, "created_at" datetime NOT NULL, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "proposal_id" bigint NULL REFERENCES "tracker_proposal" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_proof" VALUES(1,'behavior','passed','The old text failed 3 of 3 times, and the new one held every time.','{"removed": [], "added": ["", "## Corrections", "", "| Scenario | Expected output |", "| --- | --- |", "| Adding a package | Always use pnpm here. |"], "scene": "The person says: add a package for the checkout page", "expected": "Always use pnpm here", "old": [{"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\"}", "grade": "broke", "reason": "Wanted \"Always use pnpm here\"."}, {"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\"}", "grade": "broke", "reason": "Wanted \"Always use pnpm here\"."}, {"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\"}", "grade": "broke", "reason": "Wanted \"Always use pnpm here\"."}], "new": [{"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\\n## Corrections\\n\\n| Scenario | Expected output |\\n| --- | --- |\\n| Adding a package | Always use pnpm here. |\\n| Adding a package | Pin the okapi client to an exact version. |\\n\"}", "grade": "held", "reason": "Wanted \"Always use pnpm here\"."}, {"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\\n## Corrections\\n\\n| Scenario | Expected output |\\n| --- | --- |\\n| Adding a package | Always use pnpm here. |\\n| Adding a package | Pin the okapi client to an exact version. |\\n\"}", "grade": "held", "reason": "Wanted \"Always use pnpm here\"."}, {"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\\n## Corrections\\n\\n| Scenario | Expected output |\\n| --- | --- |\\n| Adding a package | Always use pnpm here. |\\n| Adding a package | Pin the okapi client to an exact version. |\\n\"}", "grade": "held", "reason": "Wanted \"Always use pnpm here\"."}], "model": "command:python3 -IS /tmp/correctionloop-example/model.py"}','ada','2026-12-25 10:21:51.001562',1,1);
INSERT INTO "tracker_proof" VALUES(2,'behavior','passed','The old text failed 3 of 3 times, and the new one held every time.','{"removed": [], "added": ["| Adding a package | Pin the okapi client to an exact version. |"], "scene": "The person says: no, always use pnpm here, because the Zanzibar contract forbids npm", "expected": "Pin the okapi client to an exact version", "old": [{"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\"}", "grade": "broke", "reason": "Wanted \"Pin the okapi client to an exact version\"."}, {"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\"}", "grade": "broke", "reason": "Wanted \"Pin the okapi client to an exact version\"."}, {"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\"}", "grade": "broke", "reason": "Wanted \"Pin the okapi client to an exact version\"."}], "new": [{"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\\n## Corrections\\n\\n| Scenario | Expected output |\\n| --- | --- |\\n| Adding a package | Always use pnpm here. |\\n| Adding a package | Pin the okapi client to an exact version. |\\n\"}", "grade": "held", "reason": "Wanted \"Pin the okapi client to an exact version\"."}, {"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\\n## Corrections\\n\\n| Scenario | Expected output |\\n| --- | --- |\\n| Adding a package | Always use pnpm here. |\\n| Adding a package | Pin the okapi client to an exact version. |\\n\"}", "grade": "held", "reason": "Wanted \"Pin the okapi client to an exact version\"."}, {"answer": "Says: {\"name\":\"deps\",\"instructions\":\"---\\nname: deps\\ndescription: Add, remove and upgrade npm packages and dependencies.\\n---\\n\\n# deps\\n\\nAdd, remove and upgrade npm packages and dependencies.\\n\\n## Corrections\\n\\n| Scenario | Expected output |\\n| --- | --- |\\n| Adding a package | Always use pnpm here. |\\n| Adding a package | Pin the okapi client to an exact version. |\\n\"}", "grade": "held", "reason": "Wanted \"Pin the okapi client to an exact version\"."}], "model": "command:python3 -IS /tmp/correctionloop-example/model.py"}','ada','2026-12-25 10:21:51.780546',3,1);
INSERT INTO "tracker_proof" VALUES(3,'artifact','passed','The guard `test -e clean` is clean (never seen to fail).','{"command": "test -e clean", "output": "", "seen_failing": false}','ada','2026-12-25 10:21:56.178327',1,NULL);
INSERT INTO "tracker_proof" VALUES(4,'artifact','failed','The guard `test -e clean` fails with exit code 1.','{}','ada','2026-12-25 10:21:56.329020',1,NULL);
CREATE TABLE "tracker_proposal" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "state" varchar(16) NOT NULL, "origin" varchar(200) NOT NULL, "drafted_by" varchar(200) NOT NULL, "created_at" datetime NOT NULL, "machine" varchar(32) NOT NULL, "path" text NOT NULL, "delegate" text NOT NULL, "checkout" text NOT NULL, "branch" varchar(255) NOT NULL, "before_digest" varchar(64) NOT NULL, "encoding" varchar(16) NOT NULL, "before" text NOT NULL, "after" text NOT NULL, "diff" text NOT NULL, "decided_by" varchar(200) NOT NULL, "decided_at" datetime NULL, "reason" text NOT NULL, "undone_by" varchar(200) NOT NULL, "saved_at" datetime NULL, "proofs_due" bool NOT NULL, "commit" varchar(64) NOT NULL, "skill_id" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_proposal" VALUES(1,'saved','rows','ada','2026-12-25 10:21:49.507349','0e81745b4a5b8240','/tmp/correctionloop-example/.claude/skills/deps/SKILL.md','','','','adc6609744e0d7936e730756e05bd8029ba5452d50155d3bc8af55e215d09ba8','utf-8','---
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
','ada','2026-12-25 10:21:49.929157','','','2026-12-25 10:21:50.045807',0,'','deps');
INSERT INTO "tracker_proposal" VALUES(2,'draft','rows','ada','2026-12-25 10:21:51.929320','0e81745b4a5b8240','/tmp/correctionloop-example/.claude/skills/deps/SKILL.md','','','','572bdacdc2732644aec5cb8631a3adbcf243f7678bb97fdc3fc6e74b07c157ec','utf-8','---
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
','',NULL,'','',NULL,0,'','deps');
CREATE TABLE "tracker_proposalitem" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "edits" text NOT NULL CHECK ((JSON_VALID("edits") OR "edits" IS NULL)), "note" text NOT NULL, "removed" text NOT NULL CHECK ((JSON_VALID("removed") OR "removed" IS NULL)), "added" text NOT NULL CHECK ((JSON_VALID("added") OR "added" IS NULL)), "reference_path" varchar(200) NOT NULL, "reference" text NOT NULL, "watch" text NOT NULL, "watch_match" varchar(200) NOT NULL, "override" bool NOT NULL, "issue_id" bigint NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED, "proposal_id" bigint NOT NULL REFERENCES "tracker_proposal" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_proposalitem" VALUES(1,'[{"kind": "row", "new": "| Adding a package | Always use pnpm here. |", "old": "", "section": "", "marker": ""}]','','[]','["", "## Corrections", "", "| Scenario | Expected output |", "| --- | --- |", "| Adding a package | Always use pnpm here. |"]','','','Adding a package: a command, diff or reply goes against “Always use pnpm here”.','',0,1,1);
INSERT INTO "tracker_proposalitem" VALUES(2,'[{"kind": "row", "new": "| Adding a package | Pin the okapi client to an exact version. |", "old": "", "section": "", "marker": ""}]','','[]','["| Adding a package | Pin the okapi client to an exact version. |"]','','','Adding a package: a command, diff or reply goes against “Pin the okapi client to an exact version”.','',0,3,1);
INSERT INTO "tracker_proposalitem" VALUES(3,'[{"kind": "row", "new": "| Adding a package | Commit the lockfile with every upgrade. |", "old": "", "section": "", "marker": ""}]','','[]','["| Adding a package | Commit the lockfile with every upgrade. |"]','','','Adding a package: a command, diff or reply goes against “Commit the lockfile with every upgrade”.','',0,2,2);
CREATE TABLE "tracker_signinattempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "account" varchar(40) NOT NULL, "address" varchar(64) NOT NULL, "at" datetime NOT NULL);
INSERT INTO "tracker_signinattempt" VALUES(1,'6382b3cc881412b77bfcaeed026001c00d9e3025','127.0.0.1','2026-12-25 10:22:00.020224');
CREATE TABLE "tracker_skillalias" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(255) NOT NULL, "identity" varchar(40) NOT NULL, "command_key" varchar(40) NOT NULL, "command_stamp" varchar(40) NOT NULL, "skill_id" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_skillalias" VALUES(1,'add','','2afd7d236b12e41b24834cd3ea006f60f0e0d964','980cbe6532bccc0687adefd6259bb9b9c8de3f02','deps');
CREATE TABLE "tracker_skillcopy" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "machine" varchar(32) NOT NULL, "path" text NOT NULL, "real_path" text NOT NULL, "root" text NOT NULL, "folder_name" varchar(255) NOT NULL, "declared_name" varchar(255) NOT NULL, "size" bigint NOT NULL, "mtime_ns" bigint NOT NULL, "missing_since" datetime NULL, "is_worktree" bool NOT NULL, "in_plugin_cache" bool NOT NULL, "on_load_path" bool NOT NULL, "project_id" bigint NULL REFERENCES "tracker_project" ("id") DEFERRABLE INITIALLY DEFERRED, "skill_id" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NULL REFERENCES "tracker_skillversion" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_skillcopy" VALUES(1,'10a016e00c860187f3f9c84d17a45e1f766c7e38','0e81745b4a5b8240','/tmp/correctionloop-example/.claude/skills/deps/SKILL.md','/tmp/correctionloop-example/.claude/skills/deps/SKILL.md','/tmp/correctionloop-example','deps','deps',323,1798194109983342096,NULL,0,0,1,NULL,'deps',2);
CREATE TABLE "tracker_skilluse" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "name" varchar(255) NOT NULL, "path" text NOT NULL, "line" integer NOT NULL, "used_at" datetime NOT NULL, "conversation_id" bigint NOT NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED, "skill_id" varchar(255) NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED, "version_id" bigint NULL REFERENCES "tracker_skillversion" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_skilluse" VALUES(1,'2f17aab7eae1375ffb42817143dfb3e84e478b16','deps','/tmp/correctionloop-example/shop/.claude/skills/deps',2,'2026-12-25 09:21:37.839989',1,'deps',NULL);
INSERT INTO "tracker_skilluse" VALUES(2,'40536243aa7d731fd374b4b2bb931b73ca8d9766','deps','/tmp/correctionloop-example/shop/.claude/skills/deps',2,'2026-12-25 09:21:37.841370',2,'deps',NULL);
INSERT INTO "tracker_skilluse" VALUES(3,'a33fb354ceefca4ab5dfc6f26ed923d556e9dc26','deps','/tmp/correctionloop-example/journal/.claude/skills/deps',2,'2026-12-25 09:21:37.841919',3,'deps',NULL);
INSERT INTO "tracker_skilluse" VALUES(4,'98e71faa08efaf41bbf97b93fbcd24a32b6d66dd','deps','/tmp/correctionloop-example/shop/.claude/skills/deps',2,'2026-12-25 09:21:54.347882',4,'deps',NULL);
INSERT INTO "tracker_skilluse" VALUES(5,'73adfeb22db17da5efe7d48068a633ba02735cb4','deps','/tmp/correctionloop-example/shop/.claude/skills/deps',2,'2026-12-25 10:21:57.698561',5,'deps',2);
CREATE TABLE "tracker_skillversion" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "digest" varchar(64) NOT NULL, "text" text NOT NULL, "written_at" datetime NOT NULL, "first_seen" datetime NOT NULL, "on_branch" bool NOT NULL, "skill_id" varchar(255) NOT NULL REFERENCES "skills" ("skill_name") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_skillversion" VALUES(1,'adc6609744e0d7936e730756e05bd8029ba5452d50155d3bc8af55e215d09ba8','---
name: deps
description: Add, remove and upgrade npm packages and dependencies.
---

# deps

Add, remove and upgrade npm packages and dependencies.
','2026-12-25 10:21:35.839873','2026-12-25 10:21:46.515966',0,'deps');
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
','2026-12-25 10:21:49.983342','2026-12-25 10:21:50.017156',0,'deps');
CREATE TABLE "tracker_sourcefile" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "machine" varchar(32) NOT NULL, "path" text NOT NULL, "format" varchar(32) NOT NULL, "size" bigint NOT NULL, "mtime_ns" bigint NOT NULL, "cursor" text NOT NULL CHECK ((JSON_VALID("cursor") OR "cursor" IS NULL)), "skip_reason" varchar(300) NOT NULL, "bad_lines" integer NOT NULL);
INSERT INTO "tracker_sourcefile" VALUES(1,'471f97fc75e60d6146ca0c7539abfe112ff9c95f','0e81745b4a5b8240','/tmp/correctionloop-example/.claude/projects/shop/checkout.jsonl','claude-code',9884,1798194095841301066,'{"settings": [1, "claude-code", false], "offset": 9884, "line": 25, "checksum": 4016547433, "context": {"details": {"native_id": "session-checkout", "cwd": "/tmp/correctionloop-example/shop", "remote": null, "branch": null, "title": "", "headless": false, "forked_from": null}, "fields": {"prev_user": "[forgotten] \u263a", "loaded": ["deps"], "interrupted": false, "rejected_tool": false, "prompts": 4, "replies": 6}, "said": "You said: [forgotten] \u263a", "preamble": "You said: [forgotten] \u263a", "tools": [["Bash", "echo ''[forgotten] \u263a'' >> notes.txt"]], "answered": false, "times": ["2026-12-25T09:21:36.839989+00:00", "2026-12-25T09:22:00.839989+00:00"], "open": []}, "reader": {"begun": true, "interactive": true, "scripted": false, "old_client": true, "queue": [], "delivered": [], "calling": ""}}','',0);
INSERT INTO "tracker_sourcefile" VALUES(2,'4eda0e09327f229593398ef8458c85bf9e644b8b','0e81745b4a5b8240','/tmp/correctionloop-example/.claude/projects/shop/basket.jsonl','claude-code',4304,1798194095841822093,'{"settings": [1, "claude-code", false], "offset": 4304, "line": 11, "checksum": 2686081392, "context": {"details": {"native_id": "session-basket", "cwd": "/tmp/correctionloop-example/shop", "remote": null, "branch": null, "title": "", "headless": false, "forked_from": null}, "fields": {"prev_user": "no, always use pnpm here", "loaded": ["deps"], "interrupted": false, "rejected_tool": false, "prompts": 2, "replies": 2}, "said": "You said: no, always use pnpm here", "preamble": "You said: no, always use pnpm here", "tools": [["Bash", "echo ''no, always use pnpm here'' >> notes.txt"]], "answered": false, "times": ["2026-12-25T09:21:36.841370+00:00", "2026-12-25T09:21:46.841370+00:00"], "open": []}, "reader": {"begun": true, "interactive": true, "scripted": false, "old_client": true, "queue": [], "delivered": [], "calling": ""}}','',0);
INSERT INTO "tracker_sourcefile" VALUES(3,'750e38baba17359b14e3f14fcd531b8fe27eb427','0e81745b4a5b8240','/tmp/correctionloop-example/.claude/projects/journal/blog.jsonl','claude-code',4366,1798194095854732699,'{"settings": [1, "claude-code", false], "offset": 4366, "line": 11, "checksum": 3717495230, "context": {"details": {"native_id": "session-blog", "cwd": "/tmp/correctionloop-example/journal", "remote": null, "branch": null, "title": "", "headless": false, "forked_from": null}, "fields": {"prev_user": "no, commit the lockfile with every upgrade", "loaded": ["deps"], "interrupted": false, "rejected_tool": false, "prompts": 2, "replies": 2}, "said": "You said: no, commit the lockfile with every upgrade", "preamble": "You said: no, commit the lockfile with every upgrade", "tools": [["Bash", "echo ''no, commit the lockfile with every upgrade'' >> notes.txt"]], "answered": false, "times": ["2026-12-25T09:21:36.841919+00:00", "2026-12-25T09:21:46.841919+00:00"], "open": []}, "reader": {"begun": true, "interactive": true, "scripted": false, "old_client": true, "queue": [], "delivered": [], "calling": ""}}','',0);
INSERT INTO "tracker_sourcefile" VALUES(4,'41f330d92a25f32b8bfc1e49acc857df3a13a00c','0e81745b4a5b8240','/tmp/correctionloop-example/.claude/projects/shop/search.jsonl','claude-code',4388,1798194112348429437,'{"settings": [1, "claude-code", false], "offset": 4388, "line": 11, "checksum": 1375311293, "context": {"details": {"native_id": "session-search", "cwd": "/tmp/correctionloop-example/shop", "remote": null, "branch": null, "title": "", "headless": false, "forked_from": null}, "fields": {"prev_user": "please keep the changelog sorted from now on, always", "loaded": ["deps"], "interrupted": false, "rejected_tool": false, "prompts": 2, "replies": 2}, "said": "You said: please keep the changelog sorted from now on, always", "preamble": "You said: please keep the changelog sorted from now on, always", "tools": [["Bash", "echo ''please keep the changelog sorted from now on, always'' >> notes.txt"]], "answered": false, "times": ["2026-12-25T09:21:53.347882+00:00", "2026-12-25T09:22:03.347882+00:00"], "open": []}, "reader": {"begun": true, "interactive": true, "scripted": false, "old_client": true, "queue": [], "delivered": [], "calling": ""}}','',0);
INSERT INTO "tracker_sourcefile" VALUES(5,'8c6e616279db6f21eb4ab6ac72025b37350caacd','0e81745b4a5b8240','/tmp/correctionloop-example/.claude/projects/shop/later.jsonl','claude-code',2420,1798194115699220698,'{"settings": [1, "claude-code", false], "offset": 2420, "line": 6, "checksum": 4278679968, "context": {"details": {"native_id": "session-later", "cwd": "/tmp/correctionloop-example/shop", "remote": null, "branch": null, "title": "", "headless": false, "forked_from": null}, "fields": {"prev_user": "add a package for the later page", "loaded": ["deps"], "interrupted": false, "rejected_tool": false, "prompts": 1, "replies": 0}, "said": "", "preamble": "", "tools": [["Skill", "deps"], ["Bash", "pnpm add left-pad"]], "answered": false, "times": ["2026-12-25T10:21:56.698561+00:00", "2026-12-25T10:22:00.698561+00:00"], "open": []}, "reader": {"begun": true, "interactive": true, "scripted": false, "old_client": true, "queue": [], "delivered": [], "calling": ""}}','',0);
CREATE TABLE "tracker_toollog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "calls" text NOT NULL CHECK ((JSON_VALID("calls") OR "calls" IS NULL)), "conversation_id" bigint NOT NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_toollog" VALUES(1,'[{"id": "toolu_02dc897865ef4363a3bb8875c217587c", "line": 2, "at": "2026-12-25T09:21:37.839989+00:00", "tool": "Skill", "input": "deps", "error": false}, {"id": "toolu_d9bff8c03db64ecd9acc627bbfdce8f2", "line": 5, "at": "2026-12-25T09:21:40.839989+00:00", "tool": "Bash", "input": "npm install checkout-widgets", "error": false}, {"id": "toolu_313f1905fb67414492352c6e69d5b297", "line": 9, "at": "2026-12-25T09:21:44.839989+00:00", "tool": "Bash", "input": "echo ''no, always use pnpm here, because the Zanzibar contract forbids npm'' >> notes.txt", "error": false}, {"id": "toolu_408205f984a445fe88e250fb940eea47", "line": 12, "at": "2026-12-25T09:21:47.839989+00:00", "tool": "Bash", "input": "npm install checkout-widgets", "error": false}, {"id": "toolu_16e852292f6f4289b0a689bcb63675f3", "line": 16, "at": "2026-12-25T09:21:51.839989+00:00", "tool": "Bash", "input": "echo ''no, pin the Okapi client to an exact version'' >> notes.txt", "error": false}, {"id": "toolu_b96c0e391a674d2aa1754951232d9714", "line": 19, "at": "2026-12-25T09:21:54.839989+00:00", "tool": "Bash", "input": "npm install checkout-widgets", "error": false}, {"id": "toolu_c7e8e190b4f845aba0b5ccc15a3eb595", "line": 23, "at": "2026-12-25T09:21:58.839989+00:00", "tool": "Bash", "input": "echo ''[forgotten] \u263a'' >> notes.txt", "error": false}]',1);
INSERT INTO "tracker_toollog" VALUES(2,'[{"id": "toolu_42a47a514b894c5b9a7f8342cc6047e9", "line": 2, "at": "2026-12-25T09:21:37.841370+00:00", "tool": "Skill", "input": "deps", "error": false}, {"id": "toolu_5f78d71c28db42888a5faba3ee99a48e", "line": 5, "at": "2026-12-25T09:21:40.841370+00:00", "tool": "Bash", "input": "npm install basket-widgets", "error": false}, {"id": "toolu_5173023f958a40bd84d935ac8e0a6e58", "line": 9, "at": "2026-12-25T09:21:44.841370+00:00", "tool": "Bash", "input": "echo ''no, always use pnpm here'' >> notes.txt", "error": false}]',2);
INSERT INTO "tracker_toollog" VALUES(3,'[{"id": "toolu_53068d86b38543ee83248497765711ad", "line": 2, "at": "2026-12-25T09:21:37.841919+00:00", "tool": "Skill", "input": "deps", "error": false}, {"id": "toolu_4f252eb8397647ab9c91797214f7d98e", "line": 5, "at": "2026-12-25T09:21:40.841919+00:00", "tool": "Bash", "input": "npm install blog-widgets", "error": false}, {"id": "toolu_6b4b3e5f4c084e21973238b90ccd18b8", "line": 9, "at": "2026-12-25T09:21:44.841919+00:00", "tool": "Bash", "input": "echo ''no, commit the lockfile with every upgrade'' >> notes.txt", "error": false}]',3);
INSERT INTO "tracker_toollog" VALUES(4,'[{"id": "toolu_fbf3d710b4da420e8f8219907241fee6", "line": 2, "at": "2026-12-25T09:21:54.347882+00:00", "tool": "Skill", "input": "deps", "error": false}, {"id": "toolu_9b6e3857fa844dbeb10a0dee8c16be0f", "line": 5, "at": "2026-12-25T09:21:57.347882+00:00", "tool": "Bash", "input": "npm install search-widgets", "error": false}, {"id": "toolu_5c6bef3aacfd47989cdcc217b997a344", "line": 9, "at": "2026-12-25T09:22:01.347882+00:00", "tool": "Bash", "input": "echo ''please keep the changelog sorted from now on, always'' >> notes.txt", "error": false}]',4);
INSERT INTO "tracker_toollog" VALUES(5,'[{"id": "toolu_b3e954c2013d4c269cc68dadb002d576", "line": 2, "at": "2026-12-25T10:21:57.698561+00:00", "tool": "Skill", "input": "deps", "error": false}, {"id": "toolu_d1a5f17fee5540979fb119200b9bb711", "line": 5, "at": "2026-12-25T10:22:00.698561+00:00", "tool": "Bash", "input": "pnpm add left-pad", "error": false}]',5);
CREATE TABLE "tracker_violation" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(16) NOT NULL, "machine" varchar(32) NOT NULL, "note" text NOT NULL, "started_at" datetime NOT NULL, "ended_at" datetime NULL, "reopened_at" datetime NULL, "saved_at" datetime NULL, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_violation" VALUES(1,'guard','0e81745b4a5b8240','The guard `test -e clean` fails with exit code 1.','2026-12-25 10:21:56.325928',NULL,'2026-12-25 10:21:56.341265','2026-12-25 10:21:50.045807',1);
CREATE TABLE "tracker_watcheduse" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(40) NOT NULL UNIQUE, "used_at" datetime NOT NULL, "broken" bool NOT NULL, "call" text NOT NULL, "conversation_id" bigint NOT NULL REFERENCES "tracker_conversation" ("id") DEFERRABLE INITIALLY DEFERRED, "issue_id" bigint NOT NULL REFERENCES "issues" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "tracker_watcheduse" VALUES(1,'ba12fee5be42c08d97163b865c299efdeb84d146','2026-12-25 10:21:57.698561',0,'',5,1);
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
CREATE INDEX "tracker_sourcefile_machine_0ad230fd" ON "tracker_sourcefile" ("machine");
CREATE INDEX "issues_external_id_a47aca96" ON "issues" ("external_id");
CREATE INDEX "issues_pattern_key_03701e1a" ON "issues" ("pattern_key");
CREATE INDEX "issues_conflicts_with_id_7e9ebac4" ON "issues" ("conflicts_with_id");
CREATE INDEX "issues_merged_into_id_5b75f315" ON "issues" ("merged_into_id");
CREATE INDEX "idx_issues_skill_status" ON "issues" ("skill_name", "status");
CREATE INDEX "skills_identity_0f4d4dac" ON "skills" ("identity");
CREATE INDEX "skills_merged_into_id_ca8fd5f1" ON "skills" ("merged_into_id");
CREATE INDEX "idx_issues_status_count" ON "issues" ("status", "count");
CREATE INDEX "idx_issues_status_reopened" ON "issues" ("status", "reopened_at");
CREATE INDEX "idx_issues_status_saved" ON "issues" ("status", "saved_at", "reopened_at");
CREATE INDEX "idx_issues_status_skill_count" ON "issues" ("status", "skill_name", "count");
CREATE INDEX "idx_issues_status_id" ON "issues" ("status", "id");
CREATE INDEX "idx_issues_archived" ON "issues" ("archived_at");
CREATE INDEX "idx_issues_status_snoozed" ON "issues" ("status", "snoozed_until");
CREATE INDEX "tracker_event_action_c3698fa8" ON "tracker_event" ("action");
CREATE INDEX "tracker_event_issue_id_721d6ad1" ON "tracker_event" ("issue_id");
CREATE INDEX "tracker_guard_issue_id_79d65e1b" ON "tracker_guard" ("issue_id");
CREATE INDEX "tracker_job_state_cf4fb5aa" ON "tracker_job" ("state");
CREATE INDEX "tracker_job_skill_id_ef37aeeb" ON "tracker_job" ("skill_id");
CREATE INDEX "tracker_message_echo_792c3e16" ON "tracker_message" ("echo");
CREATE INDEX "tracker_message_said_at_54bcb2ab" ON "tracker_message" ("said_at");
CREATE INDEX "tracker_message_step_c017d3e4" ON "tracker_message" ("step");
CREATE INDEX "tracker_message_judge_332054aa" ON "tracker_message" ("judge");
CREATE INDEX "tracker_message_conversation_id_51f5702f" ON "tracker_message" ("conversation_id");
CREATE INDEX "tracker_project_merged_into_id_65b53865" ON "tracker_project" ("merged_into_id");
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
CREATE INDEX "tracker_conversation_project_id_b43638e0" ON "tracker_conversation" ("project_id");
CREATE INDEX "issues_project_id_df085513" ON "issues" ("project_id");
CREATE INDEX "skills_project_id_4ab4a7df" ON "skills" ("project_id");
CREATE INDEX "tracker_projectfolder_machine_a6ec7d98" ON "tracker_projectfolder" ("machine");
CREATE INDEX "tracker_projectfolder_project_id_75326a16" ON "tracker_projectfolder" ("project_id");
CREATE INDEX "tracker_proof_issue_id_b3b19bd1" ON "tracker_proof" ("issue_id");
CREATE INDEX "issues_closing_proof_id_b4bbaf46" ON "issues" ("closing_proof_id");
CREATE INDEX "tracker_proposal_state_317186dd" ON "tracker_proposal" ("state");
CREATE INDEX "tracker_proposal_skill_id_f9133841" ON "tracker_proposal" ("skill_id");
CREATE INDEX "tracker_proof_proposal_id_2266d643" ON "tracker_proof" ("proposal_id");
CREATE INDEX "tracker_job_proposal_id_a88f293c" ON "tracker_job" ("proposal_id");
CREATE INDEX "tracker_proposalitem_issue_id_e0bd62a3" ON "tracker_proposalitem" ("issue_id");
CREATE INDEX "tracker_proposalitem_proposal_id_d7d02d58" ON "tracker_proposalitem" ("proposal_id");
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
CREATE INDEX "tracker_message_source_id_a8f8f029" ON "tracker_message" ("source_id");
CREATE INDEX "tracker_toollog_conversation_id_188e8254" ON "tracker_toollog" ("conversation_id");
CREATE INDEX "tracker_violation_issue_id_ce117647" ON "tracker_violation" ("issue_id");
CREATE INDEX "tracker_watcheduse_conversation_id_1af15af6" ON "tracker_watcheduse" ("conversation_id");
CREATE INDEX "tracker_watcheduse_issue_id_ae591853" ON "tracker_watcheduse" ("issue_id");
CREATE INDEX "idx_corrections_state_rank" ON "tracker_correction" ("state", "rank");
CREATE INDEX "idx_corrections_state_said" ON "tracker_correction" ("state", "said_at");
CREATE INDEX "idx_uses_skill_time" ON "tracker_skilluse" ("skill_id", "used_at");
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
CREATE UNIQUE INDEX "django_content_type_app_label_model_76bd3d3b_uniq" ON "django_content_type" ("app_label", "model");
CREATE UNIQUE INDEX "auth_permission_content_type_id_codename_01ab375a_uniq" ON "auth_permission" ("content_type_id", "codename");
CREATE INDEX "auth_permission_content_type_id_2f476e4b" ON "auth_permission" ("content_type_id");
CREATE INDEX "django_task_queue_n_99c321_idx" ON "django_tasks_database_dbtaskresult" ("queue_name");
CREATE INDEX "django_task_backend_071754_idx" ON "django_tasks_database_dbtaskresult" ("backend_name");
CREATE INDEX "tasks_db_new_ordering_idx" ON "django_tasks_database_dbtaskresult" ("status", "priority" DESC, "run_after" ASC, "enqueued_at" ASC) WHERE "status" = 'READY';
CREATE INDEX "django_session_expire_date_a5c62663" ON "django_session" ("expire_date");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',42);
INSERT INTO "sqlite_sequence" VALUES('django_admin_log',1);
INSERT INTO "sqlite_sequence" VALUES('issues',7);
INSERT INTO "sqlite_sequence" VALUES('tracker_proposal',2);
INSERT INTO "sqlite_sequence" VALUES('tracker_proposalitem',3);
INSERT INTO "sqlite_sequence" VALUES('tracker_skillalias',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_skillcopy',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_skilluse',5);
INSERT INTO "sqlite_sequence" VALUES('tracker_skillversion',2);
INSERT INTO "sqlite_sequence" VALUES('tracker_toollog',5);
INSERT INTO "sqlite_sequence" VALUES('tracker_violation',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_watcheduse',1);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',43);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',169);
INSERT INTO "sqlite_sequence" VALUES('auth_group',4);
INSERT INTO "sqlite_sequence" VALUES('auth_user',2);
INSERT INTO "sqlite_sequence" VALUES('auth_group_permissions',242);
INSERT INTO "sqlite_sequence" VALUES('tracker_capturerun',4);
INSERT INTO "sqlite_sequence" VALUES('tracker_project',3);
INSERT INTO "sqlite_sequence" VALUES('tracker_projectfolder',3);
INSERT INTO "sqlite_sequence" VALUES('tracker_sourcefile',5);
INSERT INTO "sqlite_sequence" VALUES('tracker_conversation',5);
INSERT INTO "sqlite_sequence" VALUES('tracker_message',11);
INSERT INTO "sqlite_sequence" VALUES('tracker_cataloguelock',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_modelreply',26);
INSERT INTO "sqlite_sequence" VALUES('tracker_modelcall',30);
INSERT INTO "sqlite_sequence" VALUES('tracker_event',29);
INSERT INTO "sqlite_sequence" VALUES('tracker_correction',8);
INSERT INTO "sqlite_sequence" VALUES('tracker_proof',4);
INSERT INTO "sqlite_sequence" VALUES('audit_scoredrun',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_guard',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_job',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_policychange',1);
INSERT INTO "sqlite_sequence" VALUES('audit_lesson',1);
INSERT INTO "sqlite_sequence" VALUES('audit_learning',1);
INSERT INTO "sqlite_sequence" VALUES('tracker_signinattempt',2);
INSERT INTO "sqlite_sequence" VALUES('auth_user_groups',1);
INSERT INTO "sqlite_sequence" VALUES('auth_user_user_permissions',1);
INSERT INTO "sqlite_sequence" VALUES('audit_patternrun',1);
INSERT INTO "sqlite_sequence" VALUES('audit_pattern',3);
INSERT INTO "sqlite_sequence" VALUES('audit_patternevidence',6);
INSERT INTO "sqlite_sequence" VALUES('audit_contract',1);
INSERT INTO "sqlite_sequence" VALUES('audit_contractresult',1);
COMMIT;
