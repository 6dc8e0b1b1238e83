BEGIN TRANSACTION;
CREATE TABLE accounts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT, 
	name TEXT, 
	balance BIGINT DEFAULT '0' NOT NULL, 
	break_until BIGINT DEFAULT '0' NOT NULL, 
	daily_day BIGINT DEFAULT '0' NOT NULL, 
	gift_day BIGINT DEFAULT '0' NOT NULL, 
	gifted BIGINT DEFAULT '0' NOT NULL, received_day BIGINT DEFAULT '0' NOT NULL, received BIGINT DEFAULT '0' NOT NULL, top_up_at BIGINT DEFAULT '0' NOT NULL, challenge_day BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT no_debt CHECK (balance >= 0)
);
INSERT INTO "accounts" VALUES(1,1456074443980800013,1456074443980800017,'ann',98665,0,0,20454,250,0,0,0,20454);
INSERT INTO "accounts" VALUES(2,1456074443980800013,1456074443980800018,'bob',99350,0,0,0,0,20454,250,0,0);
INSERT INTO "accounts" VALUES(3,1456074443980800013,1456074443980800019,'cy',100900,0,0,0,0,0,0,0,0);
INSERT INTO "accounts" VALUES(4,1456074443980800013,812345678901234567,NULL,777,0,0,0,0,0,0,0,0);
INSERT INTO "accounts" VALUES(5,1456074443980800013,NULL,NULL,0,0,0,0,0,0,0,0,0);
CREATE TABLE actors (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT, 
	name TEXT
);
INSERT INTO "actors" VALUES(1,1456074443980800013,1456074443980800022,'mod');
INSERT INTO "actors" VALUES(2,1456074443980800013,1456074443980800017,'ann');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0005');
CREATE TABLE announcements (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	topic TEXT NOT NULL, 
	number BIGINT NOT NULL, 
	channel_id BIGINT, 
	chips BIGINT, 
	made_at BIGINT NOT NULL, 
	due_at BIGINT NOT NULL, 
	tried_at BIGINT, 
	trouble TEXT
);
CREATE TABLE attempts (
	account_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	day BIGINT NOT NULL, 
	moves TEXT NOT NULL, 
	answered_at DOUBLE NOT NULL, 
	points BIGINT, 
	streak TEXT NOT NULL, 
	PRIMARY KEY (account_id)
);
INSERT INTO "attempts" VALUES(1,1456074443980800013,20454,'stand',1767225805.7,NULL,'{"last_day":0,"days":0,"longest":0}');
CREATE TABLE challenges (
	guild_id BIGINT NOT NULL, 
	day BIGINT NOT NULL, 
	challenge TEXT NOT NULL, 
	PRIMARY KEY (guild_id, day)
);
INSERT INTO "challenges" VALUES(1456074443980800013,20454,'{"day":20454,"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"questions":[{"cell":["A,5",9,"H",false],"cards":["AS","5S"],"upcard":"9S","chips":{"hit":-151,"double":-456,"surrender":-500,"stand":-541},"free_moves":[],"bust_risk":0,"improves":0.38256658595641646,"stand_wins":0.2294667631709929},{"cell":["A,3",7,"H",false],"cards":["AH","3H"],"upcard":"7H","chips":{"hit":77,"double":-183,"stand":-473,"surrender":-500},"free_moves":[],"bust_risk":0,"improves":0.5351089588377724,"stand_wins":0.2632546962959956},{"cell":["9,9",4,"P",false],"cards":["9H","9D"],"upcard":"4D","chips":{"split":321,"stand":175,"surrender":-500,"hit":-615,"double":-1230},"free_moves":[],"bust_risk":0.7675544794188862,"improves":0.2324455205811138,"stand_wins":0.5247793173278547},{"cell":["17",8,"S",false],"cards":["8H","9H"],"upcard":"8C","chips":{"stand":-386,"surrender":-500,"hit":-502,"double":-1005},"free_moves":[],"bust_risk":0.6900726392251817,"improves":0.3099273607748184,"stand_wins":0.24336332512738673},{"cell":["14",3,"S",false],"cards":["6D","8D"],"upcard":"3H","chips":{"stand":-249,"hit":-349,"surrender":-500,"double":-697},"free_moves":[],"bust_risk":0.4624697336561744,"improves":0.5375302663438257,"stand_wins":0.375742817316711},{"cell":["A,7",8,"S",false],"cards":["AS","7H"],"upcard":"8D","chips":{"stand":108,"hit":41,"double":-29,"surrender":-500},"free_moves":[],"bust_risk":0,"improves":0.23002421307506055,"stand_wins":0.37308080727784365},{"cell":["16",10,"Rh",false],"cards":["6S","JD"],"upcard":"TS","chips":{"surrender":-500,"hit":-536,"stand":-541,"double":-1072},"free_moves":[],"bust_risk":0.612590799031477,"improves":0.38740920096852305,"stand_wins":0.22958663191950096},{"cell":["4,4",5,"P",false],"cards":["4C","4D"],"upcard":"5H","chips":{"split":104,"hit":80,"double":22,"stand":-159,"surrender":-500},"free_moves":[],"bust_risk":0,"improves":1.0,"stand_wins":0.4204654618407584},{"cell":["3,3",2,"P",false],"cards":["3H","3C"],"upcard":"2H","chips":{"split":-134,"hit":-142,"stand":-293,"surrender":-500,"double":-563},"free_moves":[],"bust_risk":0,"improves":1.0000000000000002,"stand_wins":0.3537460787429303},{"cell":["A,6",2,"H",false],"cards":["AD","6S"],"upcard":"2C","chips":{"hit":0,"double":-5,"stand":-150,"surrender":-500},"free_moves":[],"bust_risk":0,"improves":0.3050847457627119,"stand_wins":0.3550248691074279}]}');
CREATE TABLE champions (
	guild_id BIGINT NOT NULL, 
	week BIGINT NOT NULL, 
	account_id BIGINT NOT NULL, 
	net_bets BIGINT NOT NULL, 
	prize BIGINT NOT NULL, 
	role_id BIGINT, 
	PRIMARY KEY (guild_id, week, account_id)
)
 WITHOUT ROWID

;
CREATE TABLE damaged_tables (
	id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	found_at BIGINT NOT NULL, 
	snapshot TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE entries (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	account_id BIGINT NOT NULL, 
	book TEXT NOT NULL, 
	amount BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	table_id BIGINT, 
	actor_id BIGINT, 
	note TEXT, other_account_id BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "entries" VALUES(1,1456074443980800013,1,'wallet',100000,'start',1767225602,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(2,1456074443980800013,1,'house',-100000,'start',1767225602,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(3,1456074443980800013,1,'wallet',-100,'bet',1767225602,1456074452788838400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(4,1456074443980800013,1,'escrow',100,'bet',1767225602,1456074452788838400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(5,1456074443980800013,2,'wallet',100000,'start',1767225602,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(6,1456074443980800013,2,'house',-100000,'start',1767225602,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(7,1456074443980800013,2,'wallet',-100,'bet',1767225602,1456074452788838400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(8,1456074443980800013,2,'escrow',100,'bet',1767225602,1456074452788838400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(9,1456074443980800013,1,'wallet',200,'settlement',1767225682,1456074452788838400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(10,1456074443980800013,1,'escrow',-100,'settlement',1767225682,1456074452788838400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(11,1456074443980800013,1,'house',-100,'settlement',1767225682,1456074452788838400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(12,1456074443980800013,2,'wallet',200,'settlement',1767225682,1456074452788838400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(13,1456074443980800013,2,'escrow',-100,'settlement',1767225682,1456074452788838400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(14,1456074443980800013,2,'house',-100,'settlement',1767225682,1456074452788838400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(15,1456074443980800013,1,'wallet',-5,'tip',1767225702,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(16,1456074443980800013,1,'house',5,'tip',1767225702,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(17,1456074443980800013,1,'wallet',-95,'season',1767225703,NULL,1,NULL,NULL);
INSERT INTO "entries" VALUES(18,1456074443980800013,2,'wallet',-100,'season',1767225703,NULL,1,NULL,NULL);
INSERT INTO "entries" VALUES(19,1456074443980800013,1,'house',95,'season',1767225703,NULL,1,NULL,NULL);
INSERT INTO "entries" VALUES(20,1456074443980800013,2,'house',100,'season',1767225703,NULL,1,NULL,NULL);
INSERT INTO "entries" VALUES(21,1456074443980800013,1,'wallet',-100,'bet',1767225703,1456074878091264000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(22,1456074443980800013,1,'escrow',100,'bet',1767225703,1456074878091264000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(23,1456074443980800013,2,'wallet',-100,'bet',1767225703,1456074878091264000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(24,1456074443980800013,2,'escrow',100,'bet',1767225703,1456074878091264000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(25,1456074443980800013,1,'wallet',100,'settlement',1767225783,1456074878091264000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(26,1456074443980800013,1,'escrow',-100,'settlement',1767225783,1456074878091264000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(27,1456074443980800013,2,'escrow',-100,'settlement',1767225783,1456074878091264000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(28,1456074443980800013,2,'house',100,'settlement',1767225783,1456074878091264000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(29,1456074443980800013,1,'wallet',-5,'tip',1767225804,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(30,1456074443980800013,1,'house',5,'tip',1767225804,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(31,1456074443980800013,1,'wallet',-250,'gift',1767225804,NULL,2,NULL,2);
INSERT INTO "entries" VALUES(32,1456074443980800013,1,'house',250,'gift',1767225804,NULL,2,NULL,2);
INSERT INTO "entries" VALUES(33,1456074443980800013,2,'wallet',250,'gift',1767225804,NULL,2,NULL,1);
INSERT INTO "entries" VALUES(34,1456074443980800013,2,'house',-250,'gift',1767225804,NULL,2,NULL,1);
INSERT INTO "entries" VALUES(35,1456074443980800013,3,'wallet',100000,'start',1767225804,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(36,1456074443980800013,3,'house',-100000,'start',1767225804,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(37,1456074443980800013,3,'wallet',1000,'give',1767225804,NULL,1,'a prize',NULL);
INSERT INTO "entries" VALUES(38,1456074443980800013,3,'house',-1000,'give',1767225804,NULL,1,'a prize',NULL);
INSERT INTO "entries" VALUES(39,1456074443980800013,4,'wallet',777,'import',1767225805,NULL,1,NULL,NULL);
INSERT INTO "entries" VALUES(40,1456074443980800013,4,'house',-777,'import',1767225805,NULL,1,NULL,NULL);
INSERT INTO "entries" VALUES(41,1456074443980800013,5,'wallet',100000,'start',1767225806,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(42,1456074443980800013,5,'house',-100000,'start',1767225806,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(43,1456074443980800013,5,'wallet',5000,'daily',1767225806,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(44,1456074443980800013,5,'house',-5000,'daily',1767225806,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(45,1456074443980800013,5,'wallet',-105000,'erasure',1767225807,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(46,1456074443980800013,5,'house',105000,'erasure',1767225807,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(47,1456074443980800013,1,'wallet',-100,'bet',1767225808,1456075316815462400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(48,1456074443980800013,1,'escrow',100,'bet',1767225808,1456075316815462400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(49,1456074443980800013,2,'wallet',-100,'bet',1767225808,1456075316815462400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(50,1456074443980800013,2,'escrow',100,'bet',1767225808,1456075316815462400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(51,1456074443980800013,1,'wallet',-50,'raise',1767225808,1456075316815462400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(52,1456074443980800013,1,'escrow',50,'raise',1767225808,1456075316815462400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(53,1456074443980800013,1,'wallet',-100,'bet',1767225809,1456075321009766400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(54,1456074443980800013,1,'escrow',100,'bet',1767225809,1456075321009766400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(55,1456074443980800013,2,'wallet',-100,'bet',1767225809,1456075321009766400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(56,1456074443980800013,2,'escrow',100,'bet',1767225809,1456075321009766400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(57,1456074443980800013,1,'wallet',-100,'raise',1767225809,1456075321009766400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(58,1456074443980800013,1,'escrow',100,'raise',1767225809,1456075321009766400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(59,1456074443980800013,2,'wallet',-100,'bet',1767225810,1456075321009766400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(60,1456074443980800013,2,'escrow',100,'bet',1767225810,1456075321009766400,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(61,1456074443980800013,1,'wallet',-100,'bet',1767225810,1456075326042931200,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(62,1456074443980800013,1,'escrow',100,'bet',1767225810,1456075326042931200,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(63,1456074443980800013,2,'wallet',-100,'bet',1767225810,1456075326042931200,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(64,1456074443980800013,2,'escrow',100,'bet',1767225810,1456075326042931200,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(65,1456074443980800013,1,'wallet',-130,'bet',1767225811,1456075330237235200,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(66,1456074443980800013,1,'escrow',130,'bet',1767225811,1456075330237235200,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(67,1456074443980800013,2,'wallet',-200,'bet',1767225811,1456075330237235200,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(68,1456074443980800013,2,'escrow',200,'bet',1767225811,1456075330237235200,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(69,1456074443980800013,3,'wallet',-100,'bet',1767225812,1456075334431539200,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(70,1456074443980800013,3,'escrow',100,'bet',1767225812,1456075334431539200,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(71,1456074443980800013,1,'wallet',-500,'bet',1767225814,1456075343659008000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(72,1456074443980800013,1,'escrow',500,'bet',1767225814,1456075343659008000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(73,1456074443980800013,1,'wallet',-100,'bet',1767225814,1456075344497868800,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(74,1456074443980800013,1,'escrow',100,'bet',1767225814,1456075344497868800,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(75,1456074443980800013,2,'wallet',-100,'bet',1767225815,1456075344497868800,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(76,1456074443980800013,2,'escrow',100,'bet',1767225815,1456075344497868800,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(77,1456074443980800013,1,'wallet',-100,'bet',1767225815,1456075344497868800,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(78,1456074443980800013,1,'escrow',100,'bet',1767225815,1456075344497868800,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(79,1456074443980800013,2,'wallet',-100,'bet',1767225815,1456075344497868800,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(80,1456074443980800013,2,'escrow',100,'bet',1767225815,1456075344497868800,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(81,1456074443980800013,1,'wallet',200,'settlement',1767225816,1456075344497868800,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(82,1456074443980800013,1,'escrow',-100,'settlement',1767225816,1456075344497868800,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(83,1456074443980800013,1,'house',-100,'settlement',1767225816,1456075344497868800,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(84,1456074443980800013,2,'escrow',-100,'settlement',1767225816,1456075344497868800,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(85,1456074443980800013,2,'house',100,'settlement',1767225816,1456075344497868800,NULL,NULL,NULL);
CREATE TABLE heat_results (
	table_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	result TEXT NOT NULL, 
	PRIMARY KEY (table_id)
);
CREATE TABLE honours (
	guild_id BIGINT NOT NULL, 
	next_week BIGINT NOT NULL, 
	PRIMARY KEY (guild_id)
)
 WITHOUT ROWID

;
INSERT INTO "honours" VALUES(1456074443980800013,2922);
CREATE TABLE imports (
	import_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	hash TEXT NOT NULL, 
	name TEXT, 
	balance BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (import_id, user_id)
)
 WITHOUT ROWID

;
CREATE TABLE interactions (
	id BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "interactions" VALUES(1456074452788838400,1767225602);
INSERT INTO "interactions" VALUES(1456074453627699200,1767225602);
INSERT INTO "interactions" VALUES(1456074454466560000,1767225602);
INSERT INTO "interactions" VALUES(1456074874735820800,1767225702);
INSERT INTO "interactions" VALUES(1456074875574681600,1767225702);
INSERT INTO "interactions" VALUES(1456074877252403200,1767225703);
INSERT INTO "interactions" VALUES(1456074878091264000,1767225703);
INSERT INTO "interactions" VALUES(1456074878930124800,1767225703);
INSERT INTO "interactions" VALUES(1456074879768985600,1767225703);
INSERT INTO "interactions" VALUES(1456075300038246400,1767225804);
INSERT INTO "interactions" VALUES(1456075300877107200,1767225804);
INSERT INTO "interactions" VALUES(1456075301715968000,1767225804);
INSERT INTO "interactions" VALUES(1456075302554828800,1767225804);
INSERT INTO "interactions" VALUES(1456075304232550400,1767225805);
INSERT INTO "interactions" VALUES(1456075309265715200,1767225806);
INSERT INTO "interactions" VALUES(1456075310943436800,1767225806);
INSERT INTO "interactions" VALUES(1456075312621158400,1767225807);
INSERT INTO "interactions" VALUES(1456075313460019200,1767225807);
INSERT INTO "interactions" VALUES(1456075314298880000,1767225807);
INSERT INTO "interactions" VALUES(1456075315137740800,1767225807);
INSERT INTO "interactions" VALUES(1456075315976601600,1767225807);
INSERT INTO "interactions" VALUES(1456075316815462400,1767225808);
INSERT INTO "interactions" VALUES(1456075317654323200,1767225808);
INSERT INTO "interactions" VALUES(1456075318493184000,1767225808);
INSERT INTO "interactions" VALUES(1456075319332044800,1767225808);
INSERT INTO "interactions" VALUES(1456075320170905600,1767225808);
INSERT INTO "interactions" VALUES(1456075321009766400,1767225809);
INSERT INTO "interactions" VALUES(1456075321848627200,1767225809);
INSERT INTO "interactions" VALUES(1456075322687488000,1767225809);
INSERT INTO "interactions" VALUES(1456075323526348800,1767225809);
INSERT INTO "interactions" VALUES(1456075324365209600,1767225809);
INSERT INTO "interactions" VALUES(1456075325204070400,1767225810);
INSERT INTO "interactions" VALUES(1456075326042931200,1767225810);
INSERT INTO "interactions" VALUES(1456075326881792000,1767225810);
INSERT INTO "interactions" VALUES(1456075327720652800,1767225810);
INSERT INTO "interactions" VALUES(1456075328559513600,1767225810);
INSERT INTO "interactions" VALUES(1456075329398374400,1767225811);
INSERT INTO "interactions" VALUES(1456075330237235200,1767225811);
INSERT INTO "interactions" VALUES(1456075331076096000,1767225811);
INSERT INTO "interactions" VALUES(1456075331914956800,1767225811);
INSERT INTO "interactions" VALUES(1456075332753817600,1767225811);
INSERT INTO "interactions" VALUES(1456075333592678400,1767225812);
INSERT INTO "interactions" VALUES(1456075334431539200,1767225812);
INSERT INTO "interactions" VALUES(1456075335270400000,1767225812);
INSERT INTO "interactions" VALUES(1456075336109260800,1767225812);
INSERT INTO "interactions" VALUES(1456075336948121600,1767225812);
INSERT INTO "interactions" VALUES(1456075337786982400,1767225813);
INSERT INTO "interactions" VALUES(1456075338625843200,1767225813);
INSERT INTO "interactions" VALUES(1456075339464704000,1767225813);
INSERT INTO "interactions" VALUES(1456075340303564800,1767225813);
INSERT INTO "interactions" VALUES(1456075341142425600,1767225813);
INSERT INTO "interactions" VALUES(1456075341981286400,1767225814);
INSERT INTO "interactions" VALUES(1456075342820147200,1767225814);
INSERT INTO "interactions" VALUES(1456075343659008000,1767225814);
INSERT INTO "interactions" VALUES(1456075344497868800,1767225814);
INSERT INTO "interactions" VALUES(1456075345336729600,1767225814);
INSERT INTO "interactions" VALUES(1456075346175590400,1767225815);
INSERT INTO "interactions" VALUES(1456075347014451200,1767225815);
INSERT INTO "interactions" VALUES(1456075347853312000,1767225815);
INSERT INTO "interactions" VALUES(1456075348692172800,1767225815);
INSERT INTO "interactions" VALUES(1456075349531033600,1767225815);
INSERT INTO "interactions" VALUES(1456075350369894400,1767225816);
CREATE TABLE learners (
	account_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	learner TEXT NOT NULL, 
	PRIMARY KEY (account_id)
);
INSERT INTO "learners" VALUES(1,1456074443980800013,'{"levels":{"9 v 4 Dh":0},"answered":1,"run":0,"question":{"cell":["A,4",7,"H",false],"cards":["AD","4S"],"upcard":"7C","chips":{"hit":37,"double":-179,"stand":-473,"surrender":-500},"free_moves":[],"bust_risk":0,"improves":0.4600484261501211,"stand_wins":0.263384129351081},"asked":2,"last_answer":[{"cell":["9",4,"Dh",false],"cards":["2D","7S"],"upcard":"4S","chips":{"double":193,"hit":134,"stand":-207,"surrender":-500},"free_moves":[],"bust_risk":0.0,"improves":1.0,"stand_wins":0.3964947824835393},"stand"],"answered_at":1767225806.1,"reviewed_to":3}');
CREATE TABLE notes (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "notes" VALUES('command_ids','{"blackjack":1456074443980800002,"history":1456074443980800003,"stats":1456074443980800004,"balance":1456074443980800005,"daily":1456074443980800006,"give":1456074443980800007,"casino":1456074443980800008,"leaderboard":1456074443980800009,"privacy":1456074443980800010,"break":1456074443980800011,"fairness":1456074443980800012}');
INSERT INTO "notes" VALUES('commands','bfe54f070b5398e79096503bfb6376dc474f0e4a11835652298c79396dbfb44d');
INSERT INTO "notes" VALUES('tombstone_key','0c8318c134f82794e1e19fc8f6f4efb98abdf3583aef9cd29d2b6fd141504938');
CREATE TABLE plays (
	id INTEGER NOT NULL, 
	account_id BIGINT NOT NULL, 
	table_id BIGINT NOT NULL, 
	round_number BIGINT NOT NULL, 
	box BIGINT NOT NULL, backer BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "plays" VALUES(1,1,1456074452788838400,1,0,NULL);
INSERT INTO "plays" VALUES(2,2,1456074452788838400,1,1,NULL);
INSERT INTO "plays" VALUES(3,1,1456074878091264000,1,0,NULL);
INSERT INTO "plays" VALUES(4,2,1456074878091264000,1,1,NULL);
INSERT INTO "plays" VALUES(5,1,1456075344497868800,1,0,NULL);
INSERT INTO "plays" VALUES(6,2,1456075344497868800,1,1,NULL);
CREATE TABLE resets (
	account_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	balance BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	actor_id BIGINT, 
	note TEXT, 
	archive_season BIGINT, 
	PRIMARY KEY (account_id)
)
 WITHOUT ROWID

;
INSERT INTO "resets" VALUES(3,1456074443980800013,4242,'set',1,'waits for the hand',NULL);
CREATE TABLE rounds (
	table_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	shoe_number BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (table_id, number)
);
INSERT INTO "rounds" VALUES(1456074452788838400,1,1,1767225682,'{"number":1,"pace":"turns","cards":"3H 7D KH AH 2H 6S 4S QH","bets":[100,100],"moves":[[0,"stand"],[1,"hit"],[1,"stand"]],"nets":[100,100],"by_clock":[0,1,2]}');
INSERT INTO "rounds" VALUES(1456074878091264000,1,1,1767225783,'{"number":1,"pace":"turns","cards":"8D KH 3D 3S TD 4D QS 4H JS","bets":[100,100],"moves":[[0,"hit"],[1,"stand"]],"nets":[0,-100],"by_clock":[0,1]}');
INSERT INTO "rounds" VALUES(1456075344497868800,1,1,1767225816,'{"number":1,"pace":"turns","cards":"TS 9S TD TH 8S 8D","bets":[100,100],"moves":[[0,"stand"],[1,"stand"]],"nets":[100,-100]}');
CREATE TABLE servers (
	guild_id BIGINT NOT NULL, 
	house TEXT, 
	season BIGINT DEFAULT '1' NOT NULL, 
	season_began BIGINT DEFAULT '0' NOT NULL, 
	removed_at BIGINT, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "servers" VALUES(1456074443980800013,'{"starting_chips":100000,"daily":5000,"min_bet":100,"max_bet":50000,"transfers":true,"transfer_cap":50000,"turn_seconds":30,"channels":[],"hints":true,"nudges":true,"language":null,"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"house_rules_only":false,"pace":"turns","reveal":false,"look":"text","side_bets":true,"typed_names":true,"gift_after_days":0,"timezone":"UTC","announcements":1456074443980800016,"prize":0,"champion_role":null,"top_up_bets":10,"top_up_hours":4}',2,1767225703,NULL);
CREATE TABLE shoes (
	table_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	commitment TEXT NOT NULL, 
	salt TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	secret TEXT, 
	retired_at BIGINT, solo_account BIGINT, 
	PRIMARY KEY (table_id, number)
);
INSERT INTO "shoes" VALUES(1456074452788838400,1,1456074443980800013,1456074443980800016,'80b745bdbbcda62aed46a59d8df22f4fe50ca23ad21d86dc05d1b3ca020a5450','','{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"none","double_after_split":false,"max_split_hands":1,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","insurance":false,"face_down":false,"penetration":0,"min_players":2,"free_bets":false,"push_22":false}','903c576b317f8327227851ad8f18fa516197f207656388bbfd2a1b7559a45618',1767225682,NULL);
INSERT INTO "shoes" VALUES(1456074878091264000,1,1456074443980800013,1456074443980800016,'9d266fdce561fb982a1ec896ebe060d2b624ecb1bd89247ba9ee089d33fd78c1','','{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"none","double_after_split":false,"max_split_hands":1,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","insurance":false,"face_down":false,"penetration":0,"min_players":2,"free_bets":false,"push_22":false}','2a8e884309bb99f68392a2c220a6641449106c96d28356db13ecba578494b5ef',1767225783,NULL);
INSERT INTO "shoes" VALUES(1456075316815462400,1,1456074443980800013,1456075315976601601,'a9a04567cf692b3323418133ac050491ffe6c0c5b8bc4767e4b7c4ed6f476bbb','','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false}',NULL,NULL,NULL);
INSERT INTO "shoes" VALUES(1456075321009766400,1,1456074443980800013,1456075320170905601,'e4f55210bccdd5549a604ae09f6127c571ab74c9aec84c40e2f85e908ea6f6d8','','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false}',NULL,NULL,NULL);
INSERT INTO "shoes" VALUES(1456075326042931200,1,1456074443980800013,1456075325204070401,'5a8bd50628c255b6559ebcfefdb15582910ab204889733a5ea9639eb3135a1bd','','{"decks":2,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":true,"penetration":50,"min_players":1,"free_bets":false,"push_22":false}',NULL,NULL,NULL);
INSERT INTO "shoes" VALUES(1456075330237235200,1,1456074443980800013,1456075329398374401,'3d64cade410e1000d4b251e4c16ab4cddc5c8b512ad7d8a4f3988185a8bc3d84','64410594d70e5b06ec7d283efd35253e72a5650d45b1468319624342d64c660a','{"decks":6,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":true,"push_22":true}',NULL,NULL,NULL);
INSERT INTO "shoes" VALUES(1456075334431539200,1,1456074443980800013,1456075333592678401,'9d8604380ecde0d2a8d3f28a65004e18f16739b31df75c916111f7c73bc51d62','','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false}',NULL,NULL,NULL);
INSERT INTO "shoes" VALUES(7350378034231653137,1,1456074443980800013,1456075337786982402,'aa6d2e62df8c878164d3db5fed94ef77e7b438d3bb5f7dfa8d2a1b21a3bd5361','','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false}',NULL,NULL,NULL);
INSERT INTO "shoes" VALUES(1456075344497868800,1,1456074443980800013,1456075343659008002,'dc30ef4afaacc27a91ff6d5061b76c7aee1375f2a3de431f1f83ab5c75f2ccbf','','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false}',NULL,NULL,NULL);
CREATE TABLE stakes (
	table_id BIGINT NOT NULL, 
	account_id BIGINT NOT NULL, 
	amount BIGINT NOT NULL, 
	PRIMARY KEY (table_id, account_id)
)
 WITHOUT ROWID

;
INSERT INTO "stakes" VALUES(1456075316815462400,1,150);
INSERT INTO "stakes" VALUES(1456075316815462400,2,100);
INSERT INTO "stakes" VALUES(1456075321009766400,1,200);
INSERT INTO "stakes" VALUES(1456075321009766400,2,200);
INSERT INTO "stakes" VALUES(1456075326042931200,1,100);
INSERT INTO "stakes" VALUES(1456075326042931200,2,100);
INSERT INTO "stakes" VALUES(1456075330237235200,1,130);
INSERT INTO "stakes" VALUES(1456075330237235200,2,200);
INSERT INTO "stakes" VALUES(1456075334431539200,3,100);
INSERT INTO "stakes" VALUES(1456075343659008000,1,500);
INSERT INTO "stakes" VALUES(1456075344497868800,1,100);
INSERT INTO "stakes" VALUES(1456075344497868800,2,100);
CREATE TABLE standings (
	guild_id BIGINT NOT NULL, 
	season BIGINT NOT NULL, 
	account_id BIGINT NOT NULL, 
	balance BIGINT NOT NULL, 
	PRIMARY KEY (guild_id, season, account_id)
)
 WITHOUT ROWID

;
INSERT INTO "standings" VALUES(1456074443980800013,1,2,100100);
INSERT INTO "standings" VALUES(1456074443980800013,1,1,100095);
CREATE TABLE tables (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	locale TEXT NOT NULL, 
	version BIGINT NOT NULL, 
	closed BOOLEAN NOT NULL, 
	message_id BIGINT, 
	nudge_id BIGINT, 
	snapshot TEXT NOT NULL, solo_member BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES(1456075313460019200,1456074443980800013,1456075312621158401,'en-US',1,0,1456075313460019201,NULL,'{"format":2,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":30,"pace":"turns","guests":[1456074443980800017,1456074443980800018],"side_bets":true,"look":"text","solo":false},"opener":1456074443980800017,"phase":"idle","deadline":1767226407.3,"result_at":1767225807.3,"next_secret":"dfd34747a0bd8e761748424545bcbedc2f18dca0c9abfcc235a36d895c692ad1","next_seeds":[],"seats":[],"backings":[],"round_number":0,"shoe_number":0,"round":null,"dealt_in":[],"by_clock":[],"short":[],"recap":null,"visitors":[],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075316815462400,1456074443980800013,1456075315976601601,'en-US',5,0,1456075316815462401,NULL,'{"format":2,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"turns","guests":null,"side_bets":true,"look":"text","solo":false},"opener":1456074443980800017,"phase":"playing","deadline":1767226108.7,"result_at":1767225808.1,"next_secret":"6ec9b6b4f7237197424beacb5821bbf1371bd940d655abb2d30938826b759e7d","next_seeds":[],"seats":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"bets":null,"sitting_out":false,"brought_deal_at":null,"missed_rounds":0,"timeouts":0},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"bets":null,"sitting_out":false,"brought_deal_at":null,"missed_rounds":0,"timeouts":0}],"backings":[],"round_number":1,"shoe_number":1,"round":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"pace":"turns","shoe":{"decks":8,"secret":"578e6081f0b36d1131a795f8046db230f391ff62581ce64dcd25c9b7c5fb56d1","salt":"","position":6,"refills":0,"refill":[],"format":"holecard-shoe-2"},"stage":"insurance","boxes":[{"wagers":[{"kind":"main","account":1,"amount":100},{"kind":"insurance","account":1,"amount":50}],"hands":[{"cards":["TS","9H"],"stake":100,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false},{"wagers":[{"kind":"main","account":2,"amount":100}],"hands":[{"cards":["9S","8S"],"stake":100,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":true}],"dealer":["AD","7D"],"drawn":["TS","9S","AD","9H","8S","7D"],"moves":[[0,"insure"]]},"dealt_in":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"box":0,"backings":[],"left":false,"planned":null,"timed_out":false},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"box":1,"backings":[],"left":false,"planned":null,"timed_out":false}],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0}],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075321009766400,1456074443980800013,1456075320170905601,'en-US',6,0,1456075321009766401,NULL,'{"format":2,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"turns","guests":null,"side_bets":true,"look":"text","solo":false},"opener":1456074443980800017,"phase":"playing","deadline":1767226109.9,"result_at":1767225809.1,"next_secret":"eddc07ea32be3b9c31e70e2967db9a95255d5df91c320adc91d9039030c2da1c","next_seeds":[],"seats":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"bets":null,"sitting_out":false,"brought_deal_at":null,"missed_rounds":0,"timeouts":0},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"bets":{"main":100,"side":{}},"sitting_out":false,"brought_deal_at":null,"missed_rounds":0,"timeouts":0}],"backings":[],"round_number":1,"shoe_number":1,"round":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"pace":"turns","shoe":{"decks":8,"secret":"2f0500e9124e1d563db3e9607a1855507c976c1960305f5c0a93f6884963350e","salt":"","position":7,"refills":0,"refill":[],"format":"holecard-shoe-2"},"stage":"playing","boxes":[{"wagers":[{"kind":"main","account":1,"amount":100}],"hands":[{"cards":["8S","3S"],"stake":100,"split":true,"ended_by":null,"free_stake":0},{"cards":["8H"],"stake":100,"split":true,"ended_by":null,"free_stake":0}],"deciding_insurance":false},{"wagers":[{"kind":"main","account":2,"amount":100}],"hands":[{"cards":["9S","TS"],"stake":100,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false}],"dealer":["6D","TD"],"drawn":["8S","9S","6D","8H","TS","TD","3S"],"moves":[[0,"split"]]},"dealt_in":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"box":0,"backings":[],"left":false,"planned":null,"timed_out":false},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"box":1,"backings":[],"left":false,"planned":null,"timed_out":false}],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0}],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075326042931200,1456074443980800013,1456075325204070401,'en-US',5,0,1456075326042931201,NULL,'{"format":2,"table":{"terms":{"rules":{"decks":2,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":true,"penetration":50,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"together","guests":null,"side_bets":false,"look":"text","solo":false},"opener":1456074443980800017,"phase":"playing","deadline":1767226110.9,"result_at":1767225810.3,"next_secret":"6897dd372a7f41bb9fd1d2d19b8e3d47c0f4942140b00c188a34896e01bf854e","next_seeds":[],"seats":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"bets":null,"sitting_out":false,"brought_deal_at":null,"missed_rounds":0,"timeouts":0},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"bets":null,"sitting_out":false,"brought_deal_at":null,"missed_rounds":0,"timeouts":0}],"backings":[],"round_number":1,"shoe_number":1,"round":{"rules":{"decks":2,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":true,"penetration":50,"min_players":1,"free_bets":false,"push_22":false},"pace":"together","shoe":{"decks":2,"secret":"9959b88e7aa631a25391aabdc72e6d26dc1055bb29463524345a0734fcc3869f","salt":"","position":6,"refills":0,"refill":[],"format":"holecard-shoe-2"},"stage":"playing","boxes":[{"wagers":[{"kind":"main","account":1,"amount":100}],"hands":[{"cards":["TS","8H"],"stake":100,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false},{"wagers":[{"kind":"main","account":2,"amount":100}],"hands":[{"cards":["9S","TH"],"stake":100,"split":false,"ended_by":"stand","free_stake":0}],"deciding_insurance":false}],"dealer":["6D","TD"],"drawn":["TS","9S","6D","8H","TH","TD"],"moves":[[1,"stand"]]},"dealt_in":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"box":0,"backings":[],"left":false,"planned":null,"timed_out":false},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"box":1,"backings":[],"left":false,"planned":null,"timed_out":false}],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0}],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075330237235200,1456074443980800013,1456075329398374401,'en-US',5,0,1456075330237235201,NULL,'{"format":2,"table":{"terms":{"rules":{"decks":6,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":true,"push_22":true},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"turns","guests":null,"side_bets":true,"look":"text","solo":false},"opener":1456074443980800017,"phase":"playing","deadline":1767226112.1,"result_at":1767225811.3,"next_secret":"feb6acb099c49575c11a2d5f752dd648e3e6c4178893a8098b904807ad80bae6","next_seeds":[],"seats":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"bets":null,"sitting_out":false,"brought_deal_at":null,"missed_rounds":0,"timeouts":0}],"backings":[],"round_number":1,"shoe_number":1,"round":{"rules":{"decks":6,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":true,"push_22":true},"pace":"turns","shoe":{"decks":6,"secret":"6f10e8f46f87f1841e2de30cb1247d58592d8e8f0e7f97a36aecc5de8e1f56a7","salt":"64410594d70e5b06ec7d283efd35253e72a5650d45b1468319624342d64c660a","position":4,"refills":0,"refill":[],"format":"holecard-shoe-2"},"stage":"playing","boxes":[{"wagers":[{"kind":"main","account":1,"amount":100},{"kind":"pairs","account":1,"amount":10},{"kind":"bust","account":1,"amount":20},{"kind":"behind","account":2,"amount":200,"stakes":[[200,0]]}],"hands":[{"cards":["8S","8H"],"stake":100,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false}],"dealer":["6D","TD"],"drawn":["8S","6D","8H","TD"],"moves":[]},"dealt_in":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"box":0,"backings":[{"backer":{"member":1456074443980800018,"account":2,"name":"bob"},"backed":1,"amount":200,"follows":true}],"left":false,"planned":null,"timed_out":false}],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"last_bets":{"main":100,"side":{"pairs":10,"bust":20}},"rounds":0,"net":0}],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075334431539200,1456074443980800013,1456075333592678401,'en-US',4,0,1456075334431539201,NULL,'{"format":2,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"turns","guests":null,"side_bets":true,"look":"text","solo":false},"opener":1456074443980800019,"phase":"playing","deadline":1767226112.7,"result_at":1767225812.3,"next_secret":"12e9c41e546b701c27012aea8763b50d71f21393b566ff5101d2ecdad9571aee","next_seeds":[],"seats":[{"player":{"member":1456074443980800019,"account":3,"name":"cy"},"bets":null,"sitting_out":false,"brought_deal_at":null,"missed_rounds":0,"timeouts":0}],"backings":[],"round_number":1,"shoe_number":1,"round":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"pace":"turns","shoe":{"decks":8,"secret":"5d63fc1e832d144ed5dab045c3902fa5e641d3873124b6acf4db09296398b7cd","salt":"","position":4,"refills":0,"refill":[],"format":"holecard-shoe-2"},"stage":"playing","boxes":[{"wagers":[{"kind":"main","account":3,"amount":100}],"hands":[{"cards":["TS","9S"],"stake":100,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false}],"dealer":["TD","7D"],"drawn":["TS","TD","9S","7D"],"moves":[]},"dealt_in":[{"player":{"member":1456074443980800019,"account":3,"name":"cy"},"box":0,"backings":[],"left":false,"planned":null,"timed_out":false}],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800019,"account":3,"name":"cy"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0}],"heat":null,"closing":"asked","closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075343659008000,1456074443980800013,1456075342820147201,'en-US',1,0,1456075343659008001,NULL,'{"format":2,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":30,"pace":"turns","guests":null,"side_bets":true,"look":"text","solo":false},"opener":1456074443980800017,"phase":"betting","deadline":1767225834.5,"result_at":1767225814.5,"next_secret":"82adae37e219916ecfac214379f9451e7f219a745aacc38d7143f3c85af8d814","next_seeds":[],"seats":[{"player":{"member":1456074443980800017,"account":1,"name":"Ace"},"bets":{"main":500,"side":{}},"sitting_out":false,"brought_deal_at":null,"missed_rounds":0,"timeouts":0}],"backings":[],"round_number":0,"shoe_number":0,"round":null,"dealt_in":[],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800017,"account":1,"name":"Ace"},"last_bets":{"main":500,"side":{}},"rounds":0,"net":0}],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075344497868800,1456074443980800013,1456075343659008002,'en-US',8,0,1456075344497868801,NULL,'{"format":2,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":30,"pace":"turns","guests":null,"side_bets":true,"look":"text","solo":false},"opener":1456074443980800017,"phase":"result","deadline":1767225820.1,"result_at":1767225816.1,"next_secret":"6d66dc8a14621cec6b0c444f68fac4f40c3347d71f14845266014ac2ef9af0e5","next_seeds":[],"seats":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"bets":{"main":100,"side":{}},"sitting_out":false,"brought_deal_at":null,"missed_rounds":0,"timeouts":0},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"bets":{"main":100,"side":{}},"sitting_out":false,"brought_deal_at":null,"missed_rounds":0,"timeouts":0}],"backings":[],"round_number":1,"shoe_number":1,"round":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"pace":"turns","shoe":{"decks":8,"secret":"06be9b6f908bce07a0a6cfe7712915fed07c5df1ac22813b836ce718c3d6295b","salt":"","position":6,"refills":0,"refill":[],"format":"holecard-shoe-2"},"stage":"over","boxes":[{"wagers":[{"kind":"main","account":1,"amount":100}],"hands":[{"cards":["TS","TH"],"stake":100,"split":false,"ended_by":"stand","free_stake":0}],"deciding_insurance":false},{"wagers":[{"kind":"main","account":2,"amount":100}],"hands":[{"cards":["9S","8S"],"stake":100,"split":false,"ended_by":"stand","free_stake":0}],"deciding_insurance":false}],"dealer":["TD","8D"],"drawn":["TS","9S","TD","TH","8S","8D"],"moves":[[0,"stand"],[1,"stand"]]},"dealt_in":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"box":0,"backings":[],"left":false,"planned":null,"timed_out":false},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"box":1,"backings":[],"left":false,"planned":null,"timed_out":false}],"by_clock":[],"short":[],"recap":{"dealer_total":18,"nets":[[{"member":1456074443980800017,"account":1,"name":"ann"},100],[{"member":1456074443980800018,"account":2,"name":"bob"},-100]],"backers":[]},"visitors":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"last_bets":{"main":100,"side":{}},"rounds":1,"net":100},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"last_bets":{"main":100,"side":{}},"rounds":1,"net":-100}],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(7350378034231653137,1456074443980800013,1456075337786982402,'en-US',3,0,1456075341142425601,NULL,'{"format":2,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":500,"max_bet":1000000000,"turn_seconds":30,"pace":"turns","guests":null,"side_bets":false,"look":"text","solo":false},"opener":null,"phase":"playing","deadline":1767225844.3,"result_at":1767225813.9,"next_secret":"7cafbd1fea91f8ee3dadd4a7b80bb494b8fc3c22c9c157c1f97471c8f8feda84","next_seeds":[],"seats":[{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"bets":null,"sitting_out":false,"brought_deal_at":1767225814.3,"missed_rounds":0,"timeouts":0},{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"bets":null,"sitting_out":false,"brought_deal_at":null,"missed_rounds":0,"timeouts":0}],"backings":[],"round_number":1,"shoe_number":1,"round":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"pace":"turns","shoe":{"decks":8,"secret":"0fcefd9118e9a0fb3604c9547b423e754d48ed9e4c550eabc3b9de55cb747146","salt":"","position":6,"refills":0,"refill":[],"format":"holecard-shoe-2"},"stage":"playing","boxes":[{"wagers":[{"kind":"main","account":1,"amount":500}],"hands":[{"cards":["TS","8H"],"stake":500,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false},{"wagers":[{"kind":"main","account":2,"amount":500}],"hands":[{"cards":["9S","TH"],"stake":500,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false}],"dealer":["6D","TD"],"drawn":["TS","9S","6D","8H","TH","TD"],"moves":[]},"dealt_in":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"box":0,"backings":[],"left":false,"planned":null,"timed_out":false},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"box":1,"backings":[],"left":false,"planned":null,"timed_out":false}],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"last_bets":{"main":500,"side":{}},"rounds":0,"net":0},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"last_bets":{"main":500,"side":{}},"rounds":0,"net":0}],"heat":{"rounds":2,"chips":10000,"tournament":1456075338625843200,"stage":1,"number":null,"first_bets_seconds":60,"entrants":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"stack":9500,"decided":true,"wagered":500,"out_in":null,"left":false},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"stack":9500,"decided":true,"wagered":500,"out_in":null,"left":false}]},"closing":null,"closure":null}}',NULL);
CREATE TABLE tallies (
	guild_id BIGINT NOT NULL, 
	period TEXT NOT NULL, 
	account_id BIGINT NOT NULL, 
	hands BIGINT NOT NULL, 
	wins BIGINT NOT NULL, 
	pushes BIGINT NOT NULL, 
	losses BIGINT NOT NULL, 
	naturals BIGINT NOT NULL, 
	net BIGINT NOT NULL, 
	nights BIGINT NOT NULL, 
	biggest_win BIGINT NOT NULL, 
	streak BIGINT NOT NULL, 
	best_streak BIGINT NOT NULL, 
	worst_streak BIGINT NOT NULL, 
	win_rate DOUBLE, net_bets BIGINT, challenge BIGINT, 
	PRIMARY KEY (guild_id, period, account_id)
)
 WITHOUT ROWID

;
INSERT INTO "tallies" VALUES(1456074443980800013,'all',1,3,2,1,0,0,200,0,100,2,2,0,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'all',2,3,1,0,2,0,-100,0,100,-2,1,2,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'season',1,2,1,1,0,0,100,0,100,1,1,0,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'season',2,2,0,0,2,0,-200,0,0,-2,0,2,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'season1',1,1,1,0,0,0,100,0,100,1,1,0,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'season1',2,1,1,0,0,0,100,0,100,1,1,0,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'week2922',1,3,2,1,0,0,200,0,100,2,2,0,NULL,2000,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'week2922',2,3,1,0,2,0,-100,0,100,-2,1,2,NULL,-1000,NULL);
CREATE TABLE tombstones (
	guild_id BIGINT NOT NULL, 
	hash TEXT NOT NULL, 
	erased_at BIGINT NOT NULL, 
	daily_day BIGINT NOT NULL, 
	break_until BIGINT NOT NULL, gift_day BIGINT DEFAULT '0' NOT NULL, top_up_at BIGINT DEFAULT '0' NOT NULL, challenge_day BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (guild_id, hash)
)
 WITHOUT ROWID

;
INSERT INTO "tombstones" VALUES(1456074443980800013,'0e97926357f1f99cd2a47b5c0ffc2265b542a338108e5691197544caba397669',1767225807,20454,1798761806,0,0,0);
CREATE TABLE tournaments (
	id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	locale TEXT NOT NULL, 
	version BIGINT NOT NULL, 
	message_id BIGINT, 
	snapshot TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tournaments" VALUES(1456075314298880000,1456074443980800013,1456075313460019202,'en-US',4,1456075314298880001,'{"plan":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":500,"max_bet":1000000000,"turn_seconds":30,"pace":"turns","guests":null,"side_bets":false,"look":"text","solo":false},"rounds":1,"chips":10000,"prize":0,"weekly":null},"organiser":1456074443980800017,"phase":"sign-up","starts_at":null,"remind_at":null,"gives_up_at":1767227607.9,"entrants":[{"member":1456074443980800017,"account":1,"name":"ann"},{"member":1456074443980800018,"account":2,"name":"bob"}],"withdrawn":[],"stages":[],"winners":[],"reason":null,"ended_at":null,"notices":[]}');
INSERT INTO "tournaments" VALUES(1456075338625843200,1456074443980800013,1456075337786982402,'en-US',8,1456075338625843201,'{"plan":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":500,"max_bet":1000000000,"turn_seconds":30,"pace":"turns","guests":null,"side_bets":false,"look":"text","solo":false},"rounds":2,"chips":10000,"prize":0,"weekly":null},"organiser":1456074443980800018,"phase":"playing","starts_at":null,"remind_at":null,"gives_up_at":null,"entrants":[{"member":1456074443980800017,"account":1,"name":"ann"},{"member":1456074443980800018,"account":2,"name":"bob"}],"withdrawn":[],"stages":[[{"accounts":[1,2],"table":7350378034231653137,"channel":1456075337786982402,"opened":true,"replayed":false,"result":null}]],"winners":[],"reason":null,"ended_at":null,"notices":[]}');
CREATE INDEX accounts_by_balance ON accounts (guild_id, balance DESC, id, user_id);
CREATE UNIQUE INDEX accounts_by_member ON accounts (guild_id, user_id);
CREATE UNIQUE INDEX actors_by_member ON actors (guild_id, user_id);
CREATE INDEX entries_away_from_tables ON entries (guild_id, id) WHERE table_id IS NULL;
CREATE INDEX entries_by_account ON entries (account_id, id);
CREATE INDEX plays_by_account ON plays (account_id, id);
CREATE INDEX shoes_by_channel ON shoes (guild_id, channel_id, retired_at);
CREATE INDEX shoes_by_commitment ON shoes (commitment);
CREATE INDEX stakes_by_account ON stakes (account_id);
CREATE INDEX standings_by_balance ON standings (guild_id, season, balance DESC, account_id);
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX tallies_by_net ON tallies (guild_id, period, net DESC, account_id, hands);
CREATE INDEX tallies_by_win_rate ON tallies (guild_id, period, win_rate DESC, account_id);
CREATE INDEX tallies_by_biggest_win ON tallies (guild_id, period, biggest_win DESC, account_id);
CREATE INDEX tallies_by_naturals ON tallies (guild_id, period, naturals DESC, account_id);
CREATE INDEX tallies_by_nights ON tallies (guild_id, period, nights DESC, account_id);
CREATE INDEX tallies_by_net_bets ON tallies (guild_id, period, net_bets DESC, account_id, hands) WHERE net_bets IS NOT NULL;
CREATE INDEX tallies_by_challenge ON tallies (guild_id, period, challenge DESC, account_id) WHERE challenge IS NOT NULL;
CREATE UNIQUE INDEX one_solo_table_each ON tables (guild_id, solo_member);
CREATE UNIQUE INDEX one_table_a_channel ON tables (channel_id) WHERE NOT closed AND solo_member IS NULL;
CREATE INDEX tournaments_by_guild ON tournaments (guild_id);
CREATE INDEX attempts_by_points ON attempts (guild_id, day, points);
CREATE INDEX learners_by_guild ON learners (guild_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('accounts',5);
INSERT INTO "sqlite_sequence" VALUES('actors',5);
INSERT INTO "sqlite_sequence" VALUES('announcements',1);
COMMIT;
