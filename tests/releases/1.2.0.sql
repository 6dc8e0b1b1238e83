BEGIN TRANSACTION;
CREATE TABLE accounts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	casino_id BIGINT NOT NULL, 
	user_id BIGINT, 
	name TEXT, 
	balance BIGINT DEFAULT '0' NOT NULL, 
	break_until BIGINT DEFAULT '0' NOT NULL, 
	daily_day BIGINT DEFAULT '0' NOT NULL, 
	gift_day BIGINT DEFAULT '0' NOT NULL, 
	gifted BIGINT DEFAULT '0' NOT NULL, received_day BIGINT DEFAULT '0' NOT NULL, received BIGINT DEFAULT '0' NOT NULL, top_up_at BIGINT DEFAULT '0' NOT NULL, challenge_day BIGINT DEFAULT '0' NOT NULL, break_from BIGINT DEFAULT '0' NOT NULL, break_days BIGINT DEFAULT '0' NOT NULL, streak BIGINT DEFAULT '0' NOT NULL, streak_day BIGINT DEFAULT '0' NOT NULL, forgiven_day BIGINT DEFAULT '0' NOT NULL, challenge_bonus BIGINT DEFAULT '0' NOT NULL, badge TEXT, 
	CONSTRAINT no_debt CHECK (balance >= 0)
);
INSERT INTO "accounts" VALUES(1,1456074443980800014,1456074443980800018,'ann',88365,0,0,20454,250,0,0,0,20454,0,0,0,0,0,0,'🍀');
INSERT INTO "accounts" VALUES(2,1456074443980800014,1456074443980800019,'bob',99300,0,0,0,0,20454,250,0,0,0,0,0,0,0,0,NULL);
INSERT INTO "accounts" VALUES(3,1456074443980800014,1456074443980800020,'cy',100900,0,0,0,0,0,0,0,0,0,0,0,0,0,0,NULL);
INSERT INTO "accounts" VALUES(4,1456074443980800014,812345678901234567,NULL,777,0,0,0,0,0,0,0,0,0,0,0,0,0,0,NULL);
INSERT INTO "accounts" VALUES(5,1456074443980800014,NULL,NULL,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,NULL);
CREATE TABLE actors (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	casino_id BIGINT NOT NULL, 
	user_id BIGINT, 
	name TEXT
);
INSERT INTO "actors" VALUES(1,1456074443980800014,1456074443980800023,'mod');
INSERT INTO "actors" VALUES(2,1456074443980800014,1456074443980800018,'ann');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
CREATE TABLE attempts (
	account_id BIGINT NOT NULL, 
	casino_id BIGINT NOT NULL, 
	day BIGINT NOT NULL, 
	moves TEXT NOT NULL, 
	points BIGINT, 
	streak TEXT NOT NULL, 
	PRIMARY KEY (account_id)
);
INSERT INTO "attempts" VALUES(1,1456074443980800014,20454,'stand',NULL,'{"last_day":0,"days":0,"longest":0}');
CREATE TABLE "casinos" (
	casino_id BIGINT NOT NULL, 
	house TEXT, 
	season BIGINT DEFAULT '1' NOT NULL, 
	season_began BIGINT DEFAULT '0' NOT NULL, 
	removed_at BIGINT, calendar TEXT, founder TEXT, 
	PRIMARY KEY (casino_id)
);
INSERT INTO "casinos" VALUES(1456074443980800014,'{"starting_chips":100000,"daily":5000,"min_bet":100,"max_bet":50000,"transfers":true,"transfer_cap":50000,"turn_seconds":30,"channels":[],"hints":true,"nudges":true,"follow":true,"language":null,"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"house_rules_only":false,"pace":"turns","reveal":false,"look":"text","side_bets":true,"typed_names":true,"gift_after_days":0,"timezone":"UTC","announcements":1456074443980800017,"prize":0,"champion_role":null,"top_up_bets":10,"top_up_hours":4,"shop":true}',2,1767225704,NULL,NULL,NULL);
CREATE TABLE challenges (
	casino_id BIGINT NOT NULL, 
	day BIGINT NOT NULL, 
	challenge TEXT NOT NULL, 
	PRIMARY KEY (casino_id, day)
);
INSERT INTO "challenges" VALUES(1456074443980800014,20454,'{"day":20454,"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"questions":[{"cell":["6,6",6,"P",false],"cards":["6S","6D"],"upcard":"6C","chips":{"split":157,"stand":-154,"hit":-173,"double":-346,"surrender":-500},"free_moves":[],"bust_risk":0.3099273607748184,"improves":0.6900726392251817,"stand_wins":0.42278779922008725},{"cell":["A,8",1,"S",false],"cards":["AH","8H"],"upcard":"AD","chips":{"stand":279,"hit":-7,"double":-189,"surrender":-500},"free_moves":[],"bust_risk":0,"improves":0.15012106537530268,"stand_wins":0.5463418663081141},{"cell":["A,6",8,"H",false],"cards":["AH","6S"],"upcard":"8D","chips":{"hit":-72,"double":-252,"stand":-382,"surrender":-500},"free_moves":[],"bust_risk":0,"improves":0.3075060532687651,"stand_wins":0.24430096690670816},{"cell":["2,2",4,"P",false],"cards":["2D","2C"],"upcard":"4S","chips":{"split":67,"hit":-47,"stand":-209,"double":-417,"surrender":-500},"free_moves":[],"bust_risk":0,"improves":1.0000000000000002,"stand_wins":0.39574087609092856},{"cell":["5-8",4,"H",false],"cards":["2H","6S"],"upcard":"4C","chips":{"hit":44,"double":-56,"stand":-206,"surrender":-500},"free_moves":[],"bust_risk":0,"improves":1.0,"stand_wins":0.39675094861217197},{"cell":["6,6",2,"P",false],"cards":["6D","6S"],"upcard":"2D","chips":{"split":-201,"hit":-253,"stand":-289,"surrender":-500,"double":-507},"free_moves":[],"bust_risk":0.3099273607748184,"improves":0.6900726392251817,"stand_wins":0.35536590542237745},{"cell":["16",10,"Rh",false],"cards":["7C","9D"],"upcard":"JC","chips":{"surrender":-500,"hit":-537,"stand":-538,"double":-1073},"free_moves":[],"bust_risk":0.612590799031477,"improves":0.38740920096852305,"stand_wins":0.231140709005027},{"cell":["8,8",10,"P",false],"cards":["8C","8D"],"upcard":"JH","chips":{"split":-476,"surrender":-500,"hit":-536,"stand":-538,"double":-1073},"free_moves":[],"bust_risk":0.612590799031477,"improves":0.38740920096852305,"stand_wins":0.23112413276330435},{"cell":["13",2,"S",false],"cards":["4S","9H"],"upcard":"2C","chips":{"stand":-292,"hit":-306,"surrender":-500,"double":-612},"free_moves":[],"bust_risk":0.38498789346246975,"improves":0.6150121065375304,"stand_wins":0.3540612925735296},{"cell":["15",10,"Rh",false],"cards":["5S","JH"],"upcard":"QS","chips":{"surrender":-500,"hit":-504,"stand":-540,"double":-1008},"free_moves":[],"bust_risk":0.5375302663438257,"improves":0.4624697336561744,"stand_wins":0.2299262617455676}]}');
CREATE TABLE champions (
	casino_id BIGINT NOT NULL, 
	week BIGINT NOT NULL, 
	account_id BIGINT NOT NULL, 
	net_bets BIGINT NOT NULL, 
	prize BIGINT NOT NULL, 
	role_id BIGINT, 
	PRIMARY KEY (casino_id, week, account_id)
)
 WITHOUT ROWID

;
CREATE TABLE damaged_tables (
	id BIGINT NOT NULL, 
	casino_id BIGINT NOT NULL, 
	found_at BIGINT NOT NULL, 
	snapshot TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE duels (
	account_id BIGINT NOT NULL, 
	rival_id BIGINT NOT NULL, 
	casino_id BIGINT NOT NULL, 
	wins BIGINT NOT NULL, 
	losses BIGINT NOT NULL, 
	draws BIGINT NOT NULL, 
	PRIMARY KEY (account_id, rival_id)
)
 WITHOUT ROWID

;
CREATE TABLE entries (
	id INTEGER NOT NULL, 
	casino_id BIGINT NOT NULL, 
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
INSERT INTO "entries" VALUES(1,1456074443980800014,1,'wallet',100000,'start',1767225602,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(2,1456074443980800014,1,'house',-100000,'start',1767225602,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(3,1456074443980800014,1,'wallet',-100,'bet',1767225602,1456074450272256000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(4,1456074443980800014,1,'escrow',100,'bet',1767225602,1456074450272256000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(5,1456074443980800014,2,'wallet',100000,'start',1767225602,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(6,1456074443980800014,2,'house',-100000,'start',1767225602,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(7,1456074443980800014,2,'wallet',-100,'bet',1767225602,1456074450272256000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(8,1456074443980800014,2,'escrow',100,'bet',1767225602,1456074450272256000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(9,1456074443980800014,1,'escrow',-100,'settlement',1767225622,1456074450272256000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(10,1456074443980800014,1,'house',100,'settlement',1767225622,1456074450272256000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(11,1456074443980800014,2,'escrow',-100,'settlement',1767225622,1456074450272256000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(12,1456074443980800014,2,'house',100,'settlement',1767225622,1456074450272256000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(13,1456074443980800014,1,'wallet',-5,'tip',1767225703,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(14,1456074443980800014,1,'house',5,'tip',1767225703,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(15,1456074443980800014,1,'wallet',105,'season',1767225704,NULL,1,NULL,NULL);
INSERT INTO "entries" VALUES(16,1456074443980800014,2,'wallet',100,'season',1767225704,NULL,1,NULL,NULL);
INSERT INTO "entries" VALUES(17,1456074443980800014,1,'house',-105,'season',1767225704,NULL,1,NULL,NULL);
INSERT INTO "entries" VALUES(18,1456074443980800014,2,'house',-100,'season',1767225704,NULL,1,NULL,NULL);
INSERT INTO "entries" VALUES(19,1456074443980800014,1,'wallet',-100,'bet',1767225705,1456074884382720000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(20,1456074443980800014,1,'escrow',100,'bet',1767225705,1456074884382720000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(21,1456074443980800014,2,'wallet',-100,'bet',1767225706,1456074884382720000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(22,1456074443980800014,2,'escrow',100,'bet',1767225706,1456074884382720000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(23,1456074443980800014,1,'wallet',100,'settlement',1767225755,1456074884382720000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(24,1456074443980800014,1,'escrow',-100,'settlement',1767225755,1456074884382720000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(25,1456074443980800014,2,'wallet',250,'settlement',1767225755,1456074884382720000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(26,1456074443980800014,2,'escrow',-100,'settlement',1767225755,1456074884382720000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(27,1456074443980800014,2,'house',-150,'settlement',1767225755,1456074884382720000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(28,1456074443980800014,1,'wallet',-5,'tip',1767225806,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(29,1456074443980800014,1,'house',5,'tip',1767225806,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(30,1456074443980800014,1,'wallet',-250,'gift',1767225808,NULL,2,NULL,2);
INSERT INTO "entries" VALUES(31,1456074443980800014,1,'house',250,'gift',1767225808,NULL,2,NULL,2);
INSERT INTO "entries" VALUES(32,1456074443980800014,2,'wallet',250,'gift',1767225808,NULL,2,NULL,1);
INSERT INTO "entries" VALUES(33,1456074443980800014,2,'house',-250,'gift',1767225808,NULL,2,NULL,1);
INSERT INTO "entries" VALUES(34,1456074443980800014,1,'wallet',-10000,'purchase',1767225809,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(35,1456074443980800014,1,'house',10000,'purchase',1767225809,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(36,1456074443980800014,3,'wallet',100000,'start',1767225810,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(37,1456074443980800014,3,'house',-100000,'start',1767225810,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(38,1456074443980800014,3,'wallet',1000,'give',1767225810,NULL,1,'a prize',NULL);
INSERT INTO "entries" VALUES(39,1456074443980800014,3,'house',-1000,'give',1767225810,NULL,1,'a prize',NULL);
INSERT INTO "entries" VALUES(40,1456074443980800014,4,'wallet',777,'import',1767225811,NULL,1,NULL,NULL);
INSERT INTO "entries" VALUES(41,1456074443980800014,4,'house',-777,'import',1767225811,NULL,1,NULL,NULL);
INSERT INTO "entries" VALUES(42,1456074443980800014,5,'wallet',100000,'start',1767225814,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(43,1456074443980800014,5,'house',-100000,'start',1767225814,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(44,1456074443980800014,5,'wallet',5000,'daily',1767225814,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(45,1456074443980800014,5,'house',-5000,'daily',1767225814,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(46,1456074443980800014,5,'wallet',-105000,'erasure',1767225816,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(47,1456074443980800014,5,'house',105000,'erasure',1767225816,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(48,1456074443980800014,1,'wallet',-100,'bet',1767225819,1456075360436224000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(49,1456074443980800014,1,'escrow',100,'bet',1767225819,1456075360436224000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(50,1456074443980800014,2,'wallet',-100,'bet',1767225819,1456075360436224000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(51,1456074443980800014,2,'escrow',100,'bet',1767225819,1456075360436224000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(52,1456074443980800014,1,'wallet',-50,'raise',1767225820,1456075360436224000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(53,1456074443980800014,1,'escrow',50,'raise',1767225820,1456075360436224000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(54,1456074443980800014,1,'wallet',-100,'bet',1767225821,1456075370921984000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(55,1456074443980800014,1,'escrow',100,'bet',1767225821,1456075370921984000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(56,1456074443980800014,2,'wallet',-100,'bet',1767225822,1456075370921984000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(57,1456074443980800014,2,'escrow',100,'bet',1767225822,1456075370921984000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(58,1456074443980800014,1,'wallet',-100,'raise',1767225823,1456075370921984000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(59,1456074443980800014,1,'escrow',100,'raise',1767225823,1456075370921984000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(60,1456074443980800014,2,'wallet',-100,'bet',1767225824,1456075370921984000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(61,1456074443980800014,2,'escrow',100,'bet',1767225824,1456075370921984000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(62,1456074443980800014,1,'wallet',-100,'bet',1767225825,1456075385602048000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(63,1456074443980800014,1,'escrow',100,'bet',1767225825,1456075385602048000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(64,1456074443980800014,2,'wallet',-100,'bet',1767225825,1456075385602048000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(65,1456074443980800014,2,'escrow',100,'bet',1767225825,1456075385602048000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(66,1456074443980800014,1,'wallet',-130,'bet',1767225827,1456075396087808000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(67,1456074443980800014,1,'escrow',130,'bet',1767225827,1456075396087808000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(68,1456074443980800014,2,'wallet',-200,'bet',1767225828,1456075396087808000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(69,1456074443980800014,2,'escrow',200,'bet',1767225828,1456075396087808000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(70,1456074443980800014,3,'wallet',-100,'bet',1767225830,1456075406573568000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(71,1456074443980800014,3,'escrow',100,'bet',1767225830,1456075406573568000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(72,1456074443980800014,1,'wallet',-300,'stake',1767225832,1456075417059328000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(73,1456074443980800014,1,'escrow',300,'stake',1767225832,1456075417059328000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(74,1456074443980800014,2,'wallet',-300,'stake',1767225832,1456075417059328000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(75,1456074443980800014,2,'escrow',300,'stake',1767225832,1456075417059328000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(76,1456074443980800014,1,'wallet',-500,'bet',1767225842,1456075459002368000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(77,1456074443980800014,1,'escrow',500,'bet',1767225842,1456075459002368000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(78,1456074443980800014,1,'wallet',-100,'bet',1767225844,1456075463196672000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(79,1456074443980800014,1,'escrow',100,'bet',1767225844,1456075463196672000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(80,1456074443980800014,2,'wallet',-100,'bet',1767225844,1456075463196672000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(81,1456074443980800014,2,'escrow',100,'bet',1767225844,1456075463196672000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(82,1456074443980800014,1,'wallet',200,'settlement',1767225846,1456075463196672000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(83,1456074443980800014,1,'escrow',-100,'settlement',1767225846,1456075463196672000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(84,1456074443980800014,1,'house',-100,'settlement',1767225846,1456075463196672000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(85,1456074443980800014,2,'escrow',-100,'settlement',1767225846,1456075463196672000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(86,1456074443980800014,2,'house',100,'settlement',1767225846,1456075463196672000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(87,1456074443980800014,1,'wallet',-100,'bet',1767225846,1456075463196672000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(88,1456074443980800014,1,'escrow',100,'bet',1767225846,1456075463196672000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(89,1456074443980800014,2,'wallet',-100,'bet',1767225847,1456075463196672000,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(90,1456074443980800014,2,'escrow',100,'bet',1767225847,1456075463196672000,NULL,NULL,NULL);
CREATE TABLE exported (
	casino_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	account_id BIGINT NOT NULL, 
	balance BIGINT NOT NULL, 
	staked BIGINT NOT NULL, 
	PRIMARY KEY (casino_id, number, account_id)
)
 WITHOUT ROWID

;
CREATE TABLE goods (
	casino_id BIGINT NOT NULL, 
	item TEXT NOT NULL, 
	name TEXT, 
	price BIGINT NOT NULL, 
	PRIMARY KEY (casino_id, item)
)
 WITHOUT ROWID

;
CREATE TABLE heat_results (
	table_id BIGINT NOT NULL, 
	casino_id BIGINT NOT NULL, 
	result TEXT NOT NULL, 
	PRIMARY KEY (table_id)
);
CREATE TABLE honours (
	casino_id BIGINT NOT NULL, 
	next_week BIGINT NOT NULL, 
	PRIMARY KEY (casino_id)
)
 WITHOUT ROWID

;
INSERT INTO "honours" VALUES(1456074443980800014,2922);
CREATE TABLE imported (
	casino_id BIGINT NOT NULL, 
	account_id BIGINT NOT NULL, 
	import_id BIGINT NOT NULL, 
	season BIGINT NOT NULL, 
	"before" BIGINT, 
	"after" BIGINT NOT NULL, 
	PRIMARY KEY (casino_id, account_id)
)
 WITHOUT ROWID

;
INSERT INTO "imported" VALUES(1456074443980800014,4,1456075326881792001,2,NULL,777);
CREATE TABLE imports (
	import_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	casino_id BIGINT NOT NULL, 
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
INSERT INTO "interactions" VALUES(1456074450272256000,1767225601);
INSERT INTO "interactions" VALUES(1456074452369408000,1767225602);
INSERT INTO "interactions" VALUES(1456074454466560000,1767225602);
INSERT INTO "interactions" VALUES(1456074875994112000,1767225703);
INSERT INTO "interactions" VALUES(1456074878091264000,1767225703);
INSERT INTO "interactions" VALUES(1456074882285568000,1767225704);
INSERT INTO "interactions" VALUES(1456074884382720000,1767225705);
INSERT INTO "interactions" VALUES(1456074886479872000,1767225705);
INSERT INTO "interactions" VALUES(1456074888577024000,1767225706);
INSERT INTO "interactions" VALUES(1456075310104576000,1767225806);
INSERT INTO "interactions" VALUES(1456075312201728000,1767225807);
INSERT INTO "interactions" VALUES(1456075314298880000,1767225808);
INSERT INTO "interactions" VALUES(1456075322687488000,1767225809);
INSERT INTO "interactions" VALUES(1456075324784640000,1767225810);
INSERT INTO "interactions" VALUES(1456075328978944000,1767225811);
INSERT INTO "interactions" VALUES(1456075341561856000,1767225814);
INSERT INTO "interactions" VALUES(1456075345756160000,1767225815);
INSERT INTO "interactions" VALUES(1456075349950464000,1767225816);
INSERT INTO "interactions" VALUES(1456075352047616000,1767225816);
INSERT INTO "interactions" VALUES(1456075354144768000,1767225817);
INSERT INTO "interactions" VALUES(1456075356241920000,1767225817);
INSERT INTO "interactions" VALUES(1456075358339072000,1767225818);
INSERT INTO "interactions" VALUES(1456075360436224000,1767225818);
INSERT INTO "interactions" VALUES(1456075362533376000,1767225819);
INSERT INTO "interactions" VALUES(1456075364630528000,1767225819);
INSERT INTO "interactions" VALUES(1456075366727680000,1767225820);
INSERT INTO "interactions" VALUES(1456075368824832000,1767225820);
INSERT INTO "interactions" VALUES(1456075370921984000,1767225821);
INSERT INTO "interactions" VALUES(1456075373019136000,1767225821);
INSERT INTO "interactions" VALUES(1456075375116288000,1767225822);
INSERT INTO "interactions" VALUES(1456075377213440000,1767225822);
INSERT INTO "interactions" VALUES(1456075379310592000,1767225823);
INSERT INTO "interactions" VALUES(1456075383504896000,1767225824);
INSERT INTO "interactions" VALUES(1456075385602048000,1767225824);
INSERT INTO "interactions" VALUES(1456075387699200000,1767225825);
INSERT INTO "interactions" VALUES(1456075389796352000,1767225825);
INSERT INTO "interactions" VALUES(1456075391893504000,1767225826);
INSERT INTO "interactions" VALUES(1456075393990656000,1767225826);
INSERT INTO "interactions" VALUES(1456075396087808000,1767225827);
INSERT INTO "interactions" VALUES(1456075398184960000,1767225827);
INSERT INTO "interactions" VALUES(1456075400282112000,1767225828);
INSERT INTO "interactions" VALUES(1456075402379264000,1767225828);
INSERT INTO "interactions" VALUES(1456075404476416000,1767225829);
INSERT INTO "interactions" VALUES(1456075406573568000,1767225829);
INSERT INTO "interactions" VALUES(1456075408670720000,1767225830);
INSERT INTO "interactions" VALUES(1456075410767872000,1767225830);
INSERT INTO "interactions" VALUES(1456075412865024000,1767225831);
INSERT INTO "interactions" VALUES(1456075414962176000,1767225831);
INSERT INTO "interactions" VALUES(1456075417059328000,1767225832);
INSERT INTO "interactions" VALUES(1456075419156480000,1767225832);
INSERT INTO "interactions" VALUES(1456075446419456000,1767225839);
INSERT INTO "interactions" VALUES(1456075448516608000,1767225839);
INSERT INTO "interactions" VALUES(1456075450613760000,1767225840);
INSERT INTO "interactions" VALUES(1456075452710912000,1767225840);
INSERT INTO "interactions" VALUES(1456075454808064000,1767225841);
INSERT INTO "interactions" VALUES(1456075456905216000,1767225841);
INSERT INTO "interactions" VALUES(1456075459002368000,1767225842);
INSERT INTO "interactions" VALUES(1456075461099520000,1767225842);
INSERT INTO "interactions" VALUES(1456075463196672000,1767225843);
INSERT INTO "interactions" VALUES(1456075467390976000,1767225844);
INSERT INTO "interactions" VALUES(1456075469488128000,1767225844);
INSERT INTO "interactions" VALUES(1456075471585280000,1767225845);
INSERT INTO "interactions" VALUES(1456075473682432000,1767225845);
INSERT INTO "interactions" VALUES(1456075475779584000,1767225846);
INSERT INTO "interactions" VALUES(1456075477876736000,1767225846);
INSERT INTO "interactions" VALUES(1456075479973888000,1767225847);
CREATE TABLE learners (
	account_id BIGINT NOT NULL, 
	casino_id BIGINT NOT NULL, 
	learner TEXT NOT NULL, 
	PRIMARY KEY (account_id)
);
INSERT INTO "learners" VALUES(1,1456074443980800014,'{"levels":{"9,9 v 6 P":0},"answered":1,"run":0,"question":{"cell":["A,9",3,"S",false],"cards":["AH","9H"],"upcard":"3S","chips":{"stand":650,"double":408,"hit":205,"surrender":-500},"free_moves":[],"bust_risk":0,"improves":0.07506053268765134,"stand_wins":0.7644249793934476},"asked":2,"last_answer":[{"cell":["9,9",6,"P",false],"cards":["9D","9S"],"upcard":"6S","chips":{"split":466,"stand":281,"surrender":-500,"hit":-605,"double":-1210},"free_moves":[],"bust_risk":0.7675544794188862,"improves":0.2324455205811138,"stand_wins":0.5874604054827839},"stand"],"reviewed_to":3}');
CREATE TABLE notes (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "notes" VALUES('first_release_adopted','yes');
INSERT INTO "notes" VALUES('command_ids','{"casino":1456074443980800002,"blackjack":1456074443980800003,"history":1456074443980800004,"stats":1456074443980800005,"balance":1456074443980800006,"daily":1456074443980800007,"give":1456074443980800008,"leaderboard":1456074443980800009,"shop":1456074443980800010,"privacy":1456074443980800011,"break":1456074443980800012,"fairness":1456074443980800013}');
INSERT INTO "notes" VALUES('commands','0213a8fa6d49ea052ccf1252b76cd9ca5da934d401365280c61ad0496a7c221a');
INSERT INTO "notes" VALUES('tombstone_key','60065832b2b74d8c6cdf6748fcd27f410392eafca6c25f18d5001e58b0ee6291');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	casino_id BIGINT NOT NULL, 
	message TEXT NOT NULL, 
	made_at BIGINT NOT NULL, 
	due_at BIGINT NOT NULL, 
	tried_at BIGINT, 
	trouble TEXT
);
CREATE TABLE plays (
	id INTEGER NOT NULL, 
	account_id BIGINT NOT NULL, 
	table_id BIGINT NOT NULL, 
	round_number BIGINT NOT NULL, 
	box BIGINT NOT NULL, backer BIGINT, game TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "plays" VALUES(1,1,1456074450272256000,1,0,NULL,NULL);
INSERT INTO "plays" VALUES(2,2,1456074450272256000,1,1,NULL,NULL);
INSERT INTO "plays" VALUES(3,1,1456074884382720000,1,0,NULL,NULL);
INSERT INTO "plays" VALUES(4,2,1456074884382720000,1,1,NULL,NULL);
INSERT INTO "plays" VALUES(5,1,1456075463196672000,1,0,NULL,NULL);
INSERT INTO "plays" VALUES(6,2,1456075463196672000,1,1,NULL,NULL);
CREATE TABLE possessions (
	account_id BIGINT NOT NULL, 
	item TEXT NOT NULL, 
	casino_id BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (account_id, item)
)
 WITHOUT ROWID

;
INSERT INTO "possessions" VALUES(1,'🍀',1456074443980800014,1767225809);
CREATE TABLE ratings (
	account_id BIGINT NOT NULL, 
	casino_id BIGINT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	score BIGINT NOT NULL, 
	day BIGINT NOT NULL, 
	met TEXT NOT NULL, 
	PRIMARY KEY (account_id)
);
CREATE TABLE resets (
	account_id BIGINT NOT NULL, 
	casino_id BIGINT NOT NULL, 
	balance BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	actor_id BIGINT, 
	note TEXT, 
	archive_season BIGINT, prize BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (account_id)
)
 WITHOUT ROWID

;
INSERT INTO "resets" VALUES(3,1456074443980800014,4242,'set',1,'waits for the hand',NULL,0);
CREATE TABLE roles (
	role_id BIGINT NOT NULL, 
	casino_id BIGINT NOT NULL, 
	PRIMARY KEY (role_id)
);
CREATE TABLE rounds (
	table_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	shoe_number BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (table_id, number)
);
INSERT INTO "rounds" VALUES(1456074450272256000,1,1,1767225622,'{"number":1,"pace":"turns","cards":"4H 5H AS 8D 2C KD","bets":[100,100],"moves":[],"nets":[-100,-100]}');
INSERT INTO "rounds" VALUES(1456074884382720000,1,1,1767225755,'{"number":1,"pace":"turns","cards":"QS KS TH TS AC TC","bets":[100,100],"moves":[[0,"stand"]],"nets":[0,150],"by_clock":[0]}');
INSERT INTO "rounds" VALUES(1456075463196672000,1,1,1767225846,'{"number":1,"pace":"turns","cards":"TS 9S TD TH 8S 8D","bets":[100,100],"moves":[[0,"stand"],[1,"stand"]],"nets":[100,-100]}');
CREATE TABLE shoes (
	table_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	casino_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	commitment TEXT NOT NULL, 
	salt TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	secret TEXT, 
	retired_at BIGINT, solo_account BIGINT, 
	PRIMARY KEY (table_id, number)
);
INSERT INTO "shoes" VALUES(1456074450272256000,1,1456074443980800014,1456074443980800017,'fa60645a82f7c251f62f94bba80be803193457eeb0c4bee3b3f885c96c476d3f','','{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"none","double_after_split":false,"max_split_hands":1,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","insurance":false,"face_down":false,"penetration":0,"min_players":2,"free_bets":false,"push_22":false}','767b3692beba55be21dc97753e8cfde4cdcd914d1e6d74047b7437b9311fea49',1767225622,NULL);
INSERT INTO "shoes" VALUES(1456074884382720000,1,1456074443980800014,1456074443980800017,'fe3f93c3f94344003cc52aa8b34f388a7fd3b001ee3f42ce52f77ab11be93667','','{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"none","double_after_split":false,"max_split_hands":1,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","insurance":false,"face_down":false,"penetration":0,"min_players":2,"free_bets":false,"push_22":false}','41c0f4d3523dc61564e5d4c341af32b94c6403a054de995cb14fe28d8eb2e2fc',1767225755,NULL);
INSERT INTO "shoes" VALUES(1456075360436224000,1,1456074443980800014,1456075358339072001,'250f2b9e1a8e4c201cb4bd62419d4ee46aff51cc3574e3071935299c67d7ac0f','','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false}',NULL,NULL,NULL);
INSERT INTO "shoes" VALUES(1456075370921984000,1,1456074443980800014,1456075368824832001,'8286855a0a43d6652c94e0ec2082179e5f6a46deb613618f403f50ecba211f55','','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false}',NULL,NULL,NULL);
INSERT INTO "shoes" VALUES(1456075385602048000,1,1456074443980800014,1456075383504896001,'687c4b0def83710e54dcfda13701f2051bfa2956fffa873173b54f370dda7538','','{"decks":2,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":true,"penetration":50,"min_players":1,"free_bets":false,"push_22":false}',NULL,NULL,NULL);
INSERT INTO "shoes" VALUES(1456075396087808000,1,1456074443980800014,1456075393990656001,'0e294b8a149e6d74f98bb61be709bc10d28102483243a0ea5b732d84d4ce2335','64410594d70e5b06ec7d283efd35253e72a5650d45b1468319624342d64c660a','{"decks":6,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":true,"push_22":true}',NULL,NULL,NULL);
INSERT INTO "shoes" VALUES(1456075406573568000,1,1456074443980800014,1456075404476416001,'620967ab825faaac52c61d00578fe1b698ee744d88a2059bb196d796cf03f9a4','','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false}',NULL,NULL,NULL);
INSERT INTO "shoes" VALUES(5833437104669017510,1,1456074443980800014,1456075414962176002,'06d325aad9df1132c2b1a267192bcadac38c42d2656d23efc50769c59a65b1fd','','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false}',NULL,NULL,NULL);
INSERT INTO "shoes" VALUES(4612805750535486298,1,1456074443980800014,1456075444322304000,'6dfd16c15cda7527596eb2d5f96e65aa2031fb619c138a8ba12413b668bfdd9c','','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false}',NULL,NULL,NULL);
INSERT INTO "shoes" VALUES(1456075463196672000,1,1456074443980800014,1456075461099520002,'9a996c104fb4eed3b242eac02624d560832c59dcae00fe879813459c9ef25076','','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false}',NULL,NULL,NULL);
CREATE TABLE stakes (
	table_id BIGINT NOT NULL, 
	account_id BIGINT NOT NULL, 
	amount BIGINT NOT NULL, 
	PRIMARY KEY (table_id, account_id)
)
 WITHOUT ROWID

;
INSERT INTO "stakes" VALUES(1456075360436224000,1,150);
INSERT INTO "stakes" VALUES(1456075360436224000,2,100);
INSERT INTO "stakes" VALUES(1456075370921984000,1,200);
INSERT INTO "stakes" VALUES(1456075370921984000,2,200);
INSERT INTO "stakes" VALUES(1456075385602048000,1,100);
INSERT INTO "stakes" VALUES(1456075385602048000,2,100);
INSERT INTO "stakes" VALUES(1456075396087808000,1,130);
INSERT INTO "stakes" VALUES(1456075396087808000,2,200);
INSERT INTO "stakes" VALUES(1456075406573568000,3,100);
INSERT INTO "stakes" VALUES(1456075417059328000,1,300);
INSERT INTO "stakes" VALUES(1456075417059328000,2,300);
INSERT INTO "stakes" VALUES(1456075459002368000,1,500);
INSERT INTO "stakes" VALUES(1456075463196672000,1,100);
INSERT INTO "stakes" VALUES(1456075463196672000,2,100);
CREATE TABLE standings (
	casino_id BIGINT NOT NULL, 
	season BIGINT NOT NULL, 
	account_id BIGINT NOT NULL, 
	balance BIGINT NOT NULL, 
	PRIMARY KEY (casino_id, season, account_id)
)
 WITHOUT ROWID

;
INSERT INTO "standings" VALUES(1456074443980800014,1,2,99900);
INSERT INTO "standings" VALUES(1456074443980800014,1,1,99895);
CREATE TABLE tables (
	id INTEGER NOT NULL, 
	casino_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	locale TEXT NOT NULL, 
	version BIGINT NOT NULL, 
	closed BOOLEAN NOT NULL, 
	message_id BIGINT, 
	nudge_id BIGINT, 
	snapshot TEXT NOT NULL, solo_member BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES(1456075352047616000,1456074443980800014,1456075349950464001,'en-US',1,0,1456075352047616001,NULL,'{"format":3,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":30,"pace":"turns","guests":[1456074443980800018,1456074443980800019],"side_bets":true,"look":"text","solo":false,"game":"house"},"opener":1456074443980800018,"phase":"idle","deadline":1767226416.5,"result_at":1767225816.5,"next_secret":"be453cbddb7535d35e1a46edf018c2de66265026ec7d8ab5ba7d3c96a0ed05d8","next_seeds":[],"seats":[],"backings":[],"refunds":[],"round_number":0,"shoe_number":0,"round":null,"dealt_in":[],"by_clock":[],"short":[],"recap":null,"visitors":[],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075360436224000,1456074443980800014,1456075358339072001,'en-US',5,0,1456075360436224001,NULL,'{"format":3,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"turns","guests":null,"side_bets":true,"look":"text","solo":false,"game":"house"},"opener":1456074443980800018,"phase":"playing","deadline":1767226120.0,"result_at":1767225818.5,"next_secret":"6708a0561f611516fd255a825ad5cd7f33aab11c9e03b37a06103e893aa67b58","next_seeds":[],"seats":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"bets":null,"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"bets":null,"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false}],"backings":[],"refunds":[],"round_number":1,"shoe_number":1,"round":{"game":"house","rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"pace":"turns","shoe":{"decks":8,"secret":"d9634d82431cd3b86857c0f6f0f233e0ac8cab5363c0a6a74d8820cabc3fda2d","salt":"","format":"holecard-shoe-2","position":6,"refills":0,"refill":[]},"stage":"insurance","boxes":[{"wagers":[{"kind":"main","account":1,"amount":100},{"kind":"insurance","account":1,"amount":50}],"hands":[{"cards":["TS","9H"],"stake":100,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false},{"wagers":[{"kind":"main","account":2,"amount":100}],"hands":[{"cards":["9S","8S"],"stake":100,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":true}],"dealer":["AD","7D"],"drawn":["TS","9S","AD","9H","8S","7D"],"moves":[[0,"insure"]]},"dealt_in":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"box":0,"backings":[],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"box":1,"backings":[],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null}],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0,"lowest_net":0,"streak":0,"typed_name":false},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0,"lowest_net":0,"streak":0,"typed_name":false}],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075370921984000,1456074443980800014,1456075368824832001,'en-US',6,0,1456075370921984001,NULL,'{"format":3,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"turns","guests":null,"side_bets":true,"look":"text","solo":false,"game":"house"},"opener":1456074443980800018,"phase":"playing","deadline":1767226123.0,"result_at":1767225821.0,"next_secret":"c75f702f49b862cc521aa8c6ab7d43e7b2ca717f8982f9f899fe0f3a71daed5e","next_seeds":[],"seats":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"bets":null,"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"bets":{"main":100,"side":{}},"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false}],"backings":[],"refunds":[],"round_number":1,"shoe_number":1,"round":{"game":"house","rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"pace":"turns","shoe":{"decks":8,"secret":"724afb58189176c1a073a9834ddee27f50d9a9373bc53722dacd13df6d010a5e","salt":"","format":"holecard-shoe-2","position":7,"refills":0,"refill":[]},"stage":"playing","boxes":[{"wagers":[{"kind":"main","account":1,"amount":100}],"hands":[{"cards":["8S","3S"],"stake":100,"split":true,"ended_by":null,"free_stake":0},{"cards":["8H"],"stake":100,"split":true,"ended_by":null,"free_stake":0}],"deciding_insurance":false},{"wagers":[{"kind":"main","account":2,"amount":100}],"hands":[{"cards":["9S","TS"],"stake":100,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false}],"dealer":["6D","TD"],"drawn":["8S","9S","6D","8H","TS","TD","3S"],"moves":[[0,"split"]]},"dealt_in":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"box":0,"backings":[],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"box":1,"backings":[],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null}],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0,"lowest_net":0,"streak":0,"typed_name":false},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0,"lowest_net":0,"streak":0,"typed_name":false}],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075385602048000,1456074443980800014,1456075383504896001,'en-US',5,0,1456075385602048001,NULL,'{"format":3,"table":{"terms":{"rules":{"decks":2,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":true,"penetration":50,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"together","guests":null,"side_bets":false,"look":"text","solo":false,"game":"house"},"opener":1456074443980800018,"phase":"playing","deadline":1767226126.0,"result_at":1767225824.5,"next_secret":"3cd6efef4cfc7d332aeab4015ae1394ca3db673a9721d0c028862a3213b3c145","next_seeds":[],"seats":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"bets":null,"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"bets":null,"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false}],"backings":[],"refunds":[],"round_number":1,"shoe_number":1,"round":{"game":"house","rules":{"decks":2,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":true,"penetration":50,"min_players":1,"free_bets":false,"push_22":false},"pace":"together","shoe":{"decks":2,"secret":"46d9ad799b39008ba7c5e2495a47748657a2c03254678eb542c9e7cd9ec6aac2","salt":"","format":"holecard-shoe-2","position":6,"refills":0,"refill":[]},"stage":"playing","boxes":[{"wagers":[{"kind":"main","account":1,"amount":100}],"hands":[{"cards":["TS","8H"],"stake":100,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false},{"wagers":[{"kind":"main","account":2,"amount":100}],"hands":[{"cards":["9S","TH"],"stake":100,"split":false,"ended_by":"stand","free_stake":0}],"deciding_insurance":false}],"dealer":["6D","TD"],"drawn":["TS","9S","6D","8H","TH","TD"],"moves":[[1,"stand"]]},"dealt_in":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"box":0,"backings":[],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"box":1,"backings":[],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null}],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0,"lowest_net":0,"streak":0,"typed_name":false},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0,"lowest_net":0,"streak":0,"typed_name":false}],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075396087808000,1456074443980800014,1456075393990656001,'en-US',5,0,1456075396087808001,NULL,'{"format":3,"table":{"terms":{"rules":{"decks":6,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":true,"push_22":true},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"turns","guests":null,"side_bets":true,"look":"text","solo":false,"game":"house"},"opener":1456074443980800018,"phase":"playing","deadline":1767226129.0,"result_at":1767225827.0,"next_secret":"26ab6dd75de990456f08f60af380c5b53d35b70e26e557d83e562ff9ea69f19c","next_seeds":[],"seats":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"bets":null,"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false}],"backings":[],"refunds":[],"round_number":1,"shoe_number":1,"round":{"game":"house","rules":{"decks":6,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":true,"push_22":true},"pace":"turns","shoe":{"decks":6,"secret":"d20e754d2b75f432eb805581fc5ebb2c63daac2b4b8a756b025fcab32e0f3cec","salt":"64410594d70e5b06ec7d283efd35253e72a5650d45b1468319624342d64c660a","format":"holecard-shoe-2","position":4,"refills":0,"refill":[]},"stage":"playing","boxes":[{"wagers":[{"kind":"main","account":1,"amount":100},{"kind":"pairs","account":1,"amount":10},{"kind":"bust","account":1,"amount":20},{"kind":"behind","account":2,"amount":200,"stakes":[[200,0]]}],"hands":[{"cards":["8S","8H"],"stake":100,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false}],"dealer":["6D","TD"],"drawn":["8S","6D","8H","TD"],"moves":[]},"dealt_in":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"box":0,"backings":[{"backer":{"member":1456074443980800019,"account":2,"name":"bob"},"backed":1,"amount":200,"follows":true}],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null}],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"last_bets":{"main":100,"side":{"pairs":10,"bust":20}},"rounds":0,"net":0,"lowest_net":0,"streak":0,"typed_name":false}],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075406573568000,1456074443980800014,1456075404476416001,'en-US',4,0,1456075406573568001,NULL,'{"format":3,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"turns","guests":null,"side_bets":true,"look":"text","solo":false,"game":"house"},"opener":1456074443980800020,"phase":"playing","deadline":1767226130.5,"result_at":1767225829.5,"next_secret":"5888213c9fc762b730628cefbf2656493e5178c9f70339aa7c3486f2e0e23abf","next_seeds":[],"seats":[{"player":{"member":1456074443980800020,"account":3,"name":"cy"},"bets":null,"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false}],"backings":[],"refunds":[],"round_number":1,"shoe_number":1,"round":{"game":"house","rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"pace":"turns","shoe":{"decks":8,"secret":"54b7f9e027cec04b95a63866bcd72e6b394938fc5c69ed946c3fcb005087431f","salt":"","format":"holecard-shoe-2","position":4,"refills":0,"refill":[]},"stage":"playing","boxes":[{"wagers":[{"kind":"main","account":3,"amount":100}],"hands":[{"cards":["TS","9S"],"stake":100,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false}],"dealer":["TD","7D"],"drawn":["TS","TD","9S","7D"],"moves":[]},"dealt_in":[{"player":{"member":1456074443980800020,"account":3,"name":"cy"},"box":0,"backings":[],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null}],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800020,"account":3,"name":"cy"},"last_bets":{"main":100,"side":{}},"rounds":0,"net":0,"lowest_net":0,"streak":0,"typed_name":false}],"heat":null,"closing":"asked","closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075459002368000,1456074443980800014,1456075456905216001,'en-US',2,0,1456075459002368001,NULL,'{"format":3,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":30,"pace":"turns","guests":null,"side_bets":true,"look":"text","solo":false,"game":"house"},"opener":1456074443980800019,"phase":"betting","deadline":1767225862.5,"result_at":1767225842.0,"next_secret":"be898fb0d8907d42f3862092ebaf01460ef9e8ea3f66cdf04a13685d8bfc8908","next_seeds":[],"seats":[{"player":{"member":1456074443980800018,"account":1,"name":"Ace"},"bets":{"main":500,"side":{}},"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":true}],"backings":[],"refunds":[],"round_number":0,"shoe_number":0,"round":null,"dealt_in":[],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800018,"account":1,"name":"Ace"},"last_bets":{"main":500,"side":{}},"rounds":0,"net":0,"lowest_net":0,"streak":0,"typed_name":false}],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(1456075463196672000,1456074443980800014,1456075461099520002,'en-US',8,0,1456075463196672001,NULL,'{"format":3,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":100,"max_bet":50000,"turn_seconds":30,"pace":"turns","guests":null,"side_bets":true,"look":"text","solo":false,"game":"house"},"opener":1456074443980800019,"phase":"result","deadline":1767225850.0,"result_at":1767225846.0,"next_secret":"2efa1aaef068cf772983a3d46b9713c02d01905b6eb6f13e0772d006f9da5366","next_seeds":[],"seats":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"bets":{"main":100,"side":{}},"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"bets":{"main":100,"side":{}},"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false}],"backings":[],"refunds":[],"round_number":1,"shoe_number":1,"round":{"game":"house","rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"pace":"turns","shoe":{"decks":8,"secret":"05c1e553368d489c4dc68fc87715ff82ef5be08de39bc06ceb9df12966baff08","salt":"","format":"holecard-shoe-2","position":6,"refills":0,"refill":[]},"stage":"over","boxes":[{"wagers":[{"kind":"main","account":1,"amount":100}],"hands":[{"cards":["TS","TH"],"stake":100,"split":false,"ended_by":"stand","free_stake":0}],"deciding_insurance":false},{"wagers":[{"kind":"main","account":2,"amount":100}],"hands":[{"cards":["9S","8S"],"stake":100,"split":false,"ended_by":"stand","free_stake":0}],"deciding_insurance":false}],"dealer":["TD","8D"],"drawn":["TS","9S","TD","TH","8S","8D"],"moves":[[0,"stand"],[1,"stand"]]},"dealt_in":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"box":0,"backings":[],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"box":1,"backings":[],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null}],"by_clock":[],"short":[],"recap":{"dealer_total":18,"nets":[[{"member":1456074443980800018,"account":1,"name":"ann"},100],[{"member":1456074443980800019,"account":2,"name":"bob"},-100]],"backers":[]},"visitors":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"last_bets":{"main":100,"side":{}},"rounds":1,"net":100,"lowest_net":0,"streak":1,"typed_name":false},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"last_bets":{"main":100,"side":{}},"rounds":1,"net":-100,"lowest_net":-100,"streak":0,"typed_name":false}],"heat":null,"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(4612805750535486298,1456074443980800014,1456075444322304000,'en-US',3,0,1456075452710912001,NULL,'{"format":3,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":500,"max_bet":1000000000,"turn_seconds":30,"pace":"turns","guests":null,"side_bets":false,"look":"text","solo":false,"game":"house"},"opener":null,"phase":"playing","deadline":1767225871.5,"result_at":1767225840.5,"next_secret":"6e07960b840fca5161c3d27e29cc841133c4a9daa8066267ca705ba8a7f4f823","next_seeds":[],"seats":[{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"bets":null,"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false},{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"bets":null,"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false}],"backings":[],"refunds":[],"round_number":1,"shoe_number":1,"round":{"game":"house","rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"pace":"turns","shoe":{"decks":8,"secret":"ce5880cdcaee760dbe6011ee33efb12fae121d50b875fdc913adc47283f3ae58","salt":"","format":"holecard-shoe-2","position":6,"refills":0,"refill":[]},"stage":"playing","boxes":[{"wagers":[{"kind":"main","account":1,"amount":500}],"hands":[{"cards":["TS","8H"],"stake":500,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false},{"wagers":[{"kind":"main","account":2,"amount":500}],"hands":[{"cards":["9S","TH"],"stake":500,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false}],"dealer":["6D","TD"],"drawn":["TS","9S","6D","8H","TH","TD"],"moves":[]},"dealt_in":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"box":0,"backings":[],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"box":1,"backings":[],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null}],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"last_bets":{"main":500,"side":{}},"rounds":0,"net":0,"lowest_net":0,"streak":0,"typed_name":false},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"last_bets":{"main":500,"side":{}},"rounds":0,"net":0,"lowest_net":0,"streak":0,"typed_name":false}],"heat":{"rounds":2,"chips":10000,"tournament":1456075446419456000,"stage":1,"number":null,"advancing":1,"hints":true,"duel":false,"closed_by":null,"first_bets_seconds":60,"entrants":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"stack":9500,"decided":true,"wagered":500,"out_in":null,"left":false,"pots":0},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"stack":9500,"decided":true,"wagered":500,"out_in":null,"left":false,"pots":0}]},"closing":null,"closure":null}}',NULL);
INSERT INTO "tables" VALUES(5833437104669017510,1456074443980800014,1456075414962176002,'en-US',2,0,1456075419156480001,NULL,'{"format":3,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":1000,"max_bet":1000,"turn_seconds":30,"pace":"turns","guests":null,"side_bets":false,"look":"text","solo":false,"game":"showdown"},"opener":null,"phase":"playing","deadline":1767225896.5,"result_at":1767225832.5,"next_secret":"bfd3c9b4bc4ff8b445a23625ced2658c0ac494c3610a8ff3deeb9d8cecbad704","next_seeds":[],"seats":[{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"bets":null,"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false},{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"bets":null,"sitting_out":false,"missed_rounds":0,"timeouts":0,"typed_name":false}],"backings":[],"refunds":[],"round_number":1,"shoe_number":1,"round":{"game":"showdown","rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"pace":"turns","shoe":{"decks":8,"secret":"fba59d8b80561fc838544953c8853cef1193c61005bd5c3bc298418f2096cea0","salt":"","format":"holecard-shoe-2","position":4,"refills":0,"refill":[]},"stage":"playing","boxes":[{"wagers":[{"kind":"main","account":1,"amount":1000}],"hands":[{"cards":["TS","JD"],"stake":1000,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false},{"wagers":[{"kind":"main","account":2,"amount":1000}],"hands":[{"cards":["9H","8C"],"stake":1000,"split":false,"ended_by":null,"free_stake":0}],"deciding_insurance":false}],"dealer":[],"drawn":["TS","9H","JD","8C"],"moves":[]},"dealt_in":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"box":0,"backings":[],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"box":1,"backings":[],"left":false,"planned":null,"timed_out":false,"late":false,"dropped_plan":null}],"by_clock":[],"short":[],"recap":null,"visitors":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"last_bets":{"main":1000,"side":{}},"rounds":0,"net":0,"lowest_net":0,"streak":0,"typed_name":false},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"last_bets":{"main":1000,"side":{}},"rounds":0,"net":0,"lowest_net":0,"streak":0,"typed_name":false}],"heat":{"rounds":6,"chips":10000,"tournament":1456075417059328000,"stage":1,"number":null,"advancing":1,"hints":true,"duel":true,"closed_by":null,"first_bets_seconds":60,"entrants":[{"player":{"member":1456074443980800018,"account":1,"name":"ann"},"stack":9000,"decided":false,"wagered":1000,"out_in":null,"left":false,"pots":0},{"player":{"member":1456074443980800019,"account":2,"name":"bob"},"stack":9000,"decided":false,"wagered":1000,"out_in":null,"left":false,"pots":0}]},"closing":null,"closure":null}}',NULL);
CREATE TABLE tallies (
	casino_id BIGINT NOT NULL, 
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
	PRIMARY KEY (casino_id, period, account_id)
)
 WITHOUT ROWID

;
INSERT INTO "tallies" VALUES(1456074443980800014,'all',1,3,1,1,1,0,0,0,100,1,1,1,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(1456074443980800014,'all',2,3,1,0,2,1,-50,0,150,-1,1,1,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(1456074443980800014,'season',1,2,1,1,0,0,100,0,100,1,1,0,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(1456074443980800014,'season',2,2,1,0,1,1,50,0,150,-1,1,1,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(1456074443980800014,'season1',1,1,0,0,1,0,-100,0,0,-1,0,1,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(1456074443980800014,'season1',2,1,0,0,1,0,-100,0,0,-1,0,1,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(1456074443980800014,'week2922',1,3,1,1,1,0,0,0,100,1,1,1,NULL,0,NULL);
INSERT INTO "tallies" VALUES(1456074443980800014,'week2922',2,3,1,0,2,1,-50,0,150,-1,1,1,NULL,-500,NULL);
CREATE TABLE tombstones (
	casino_id BIGINT NOT NULL, 
	hash TEXT NOT NULL, 
	erased_at BIGINT NOT NULL, 
	daily_day BIGINT NOT NULL, 
	break_until BIGINT NOT NULL, gift_day BIGINT DEFAULT '0' NOT NULL, top_up_at BIGINT DEFAULT '0' NOT NULL, challenge_day BIGINT DEFAULT '0' NOT NULL, break_from BIGINT DEFAULT '0' NOT NULL, break_days BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (casino_id, hash)
)
 WITHOUT ROWID

;
INSERT INTO "tombstones" VALUES(0,'2b0a5986e2bded2617d15a0c30560e78a075c6671ace6298c95d6f6c6931822e',0,0,1798761815,0,0,0,1767225815,365);
INSERT INTO "tombstones" VALUES(1456074443980800014,'e16607d45f5667a54de8b8040b44341aef4676553b254ad8b61e0a9f8c35b300',1767225816,20454,1798761815,0,0,0,1767225815,365);
CREATE TABLE tournaments (
	id BIGINT NOT NULL, 
	casino_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	locale TEXT NOT NULL, 
	version BIGINT NOT NULL, 
	message_id BIGINT, 
	snapshot TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tournaments" VALUES(1456075354144768000,1456074443980800014,1456075352047616002,'en-US',4,1456075354144768001,'{"format":1,"tournament":{"plan":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":500,"max_bet":1000000000,"turn_seconds":30,"pace":"turns","guests":null,"side_bets":false,"look":"text","solo":false,"game":"house"},"rounds":1,"chips":10000,"prize":0,"weekly":null,"title":null,"stake":0,"split":false,"hints":true,"house_rules":true,"duel":false},"organiser":1456074443980800018,"phase":"sign-up","starts_at":null,"remind_at":null,"gives_up_at":1767227618.0,"entrants":[{"member":1456074443980800018,"account":1,"name":"ann"},{"member":1456074443980800019,"account":2,"name":"bob"}],"withdrawn":[],"stages":[],"winners":[],"reason":null,"ended_at":null,"notices":[],"challenged":null,"staked":[],"forfeited":null,"record":null}}');
INSERT INTO "tournaments" VALUES(1456075417059328000,1456074443980800014,1456075414962176002,'en-US',5,1456075417059328001,'{"format":1,"tournament":{"plan":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":1000,"max_bet":1000,"turn_seconds":30,"pace":"turns","guests":null,"side_bets":false,"look":"text","solo":false,"game":"showdown"},"rounds":6,"chips":10000,"prize":0,"weekly":null,"title":null,"stake":300,"split":false,"hints":true,"house_rules":true,"duel":true},"organiser":1456074443980800018,"phase":"playing","starts_at":null,"remind_at":null,"gives_up_at":null,"entrants":[{"member":1456074443980800018,"account":1,"name":"ann"},{"member":1456074443980800019,"account":2,"name":"bob"}],"withdrawn":[],"stages":[[{"accounts":[1,2],"table":5833437104669017510,"channel":1456075414962176002,"opened":true,"replayed":false,"result":null}]],"winners":[],"reason":null,"ended_at":null,"notices":[],"challenged":1456074443980800019,"staked":[1,2],"forfeited":null,"record":null}}');
INSERT INTO "tournaments" VALUES(1456075446419456000,1456074443980800014,1456075444322304000,'en-US',7,1456075446419456001,'{"format":1,"tournament":{"plan":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1,"free_bets":false,"push_22":false},"min_bet":500,"max_bet":1000000000,"turn_seconds":30,"pace":"turns","guests":null,"side_bets":false,"look":"text","solo":false,"game":"house"},"rounds":2,"chips":10000,"prize":0,"weekly":null,"title":null,"stake":0,"split":false,"hints":true,"house_rules":true,"duel":false},"organiser":1456074443980800019,"phase":"playing","starts_at":null,"remind_at":null,"gives_up_at":null,"entrants":[{"member":1456074443980800018,"account":1,"name":"ann"},{"member":1456074443980800019,"account":2,"name":"bob"}],"withdrawn":[],"stages":[[{"accounts":[1,2],"table":4612805750535486298,"channel":1456075444322304000,"opened":true,"replayed":false,"result":null}]],"winners":[],"reason":null,"ended_at":null,"notices":[],"challenged":null,"staked":[],"forfeited":null,"record":null}}');
CREATE INDEX accounts_by_balance ON accounts (casino_id, balance DESC, id, user_id);
CREATE UNIQUE INDEX accounts_by_member ON accounts (casino_id, user_id);
CREATE UNIQUE INDEX actors_by_member ON actors (casino_id, user_id);
CREATE INDEX entries_away_from_tables ON entries (casino_id, id) WHERE table_id IS NULL;
CREATE INDEX entries_by_account ON entries (account_id, id);
CREATE INDEX plays_by_account ON plays (account_id, id);
CREATE INDEX shoes_by_channel ON shoes (casino_id, channel_id, retired_at);
CREATE INDEX shoes_by_commitment ON shoes (commitment);
CREATE INDEX stakes_by_account ON stakes (account_id);
CREATE INDEX standings_by_balance ON standings (casino_id, season, balance DESC, account_id);
CREATE INDEX tallies_by_net ON tallies (casino_id, period, net DESC, account_id, hands);
CREATE INDEX tallies_by_win_rate ON tallies (casino_id, period, win_rate DESC, account_id);
CREATE INDEX tallies_by_biggest_win ON tallies (casino_id, period, biggest_win DESC, account_id);
CREATE INDEX tallies_by_naturals ON tallies (casino_id, period, naturals DESC, account_id);
CREATE INDEX tallies_by_nights ON tallies (casino_id, period, nights DESC, account_id);
CREATE INDEX tallies_by_net_bets ON tallies (casino_id, period, net_bets DESC, account_id, hands) WHERE net_bets IS NOT NULL;
CREATE INDEX tallies_by_challenge ON tallies (casino_id, period, challenge DESC, account_id) WHERE challenge IS NOT NULL;
CREATE UNIQUE INDEX one_solo_table_each ON tables (casino_id, solo_member);
CREATE UNIQUE INDEX one_table_a_channel ON tables (channel_id) WHERE NOT closed AND solo_member IS NULL;
CREATE INDEX attempts_by_points ON attempts (casino_id, day, points);
CREATE INDEX learners_by_casino ON learners (casino_id);
CREATE INDEX tables_by_casino ON tables (casino_id);
CREATE INDEX tournaments_by_casino ON tournaments (casino_id);
CREATE INDEX accounts_by_break ON accounts (break_from) WHERE break_days > 0;
CREATE INDEX accounts_by_user ON accounts (user_id);
CREATE INDEX ratings_by_score ON ratings (casino_id, score DESC, account_id);
CREATE INDEX duels_by_casino ON duels (casino_id);
CREATE INDEX possessions_by_casino ON possessions (casino_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('accounts',5);
INSERT INTO "sqlite_sequence" VALUES('actors',5);
INSERT INTO "sqlite_sequence" VALUES('outbox',3);
COMMIT;
