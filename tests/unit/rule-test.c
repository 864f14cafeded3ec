/* Rule texts: their spellings, their faults, and what the host makes of them. */
#include "support/fixture.h"

#include <string.h>

#define LIFE_MAP                                                                                   \
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
#define BILLIARDS "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"
#define COUNT(array) (sizeof(array) / sizeof *(array))

static Rule *open_rule(Fixture *fixture, const char *text)
{
    Rule *rule = NULL;
    assert_ok(fixture, rule_open(fixture->host, text, NULL, &fixture->task, &rule));
    return rule;
}

static void spellings_have_one_name(void **state)
{
    static const char *const cases[][2] = {
        {"b3s23", "B3/S23"},
        {"S23/B3", "B3/S23"},
        {"S23B3", "B3/S23"},
        {"B3/23", "B3/S23"},
        {"3/S23", "B3/S23"},
        {"23/3", "B3/S23"},
        {"B33/S3223", "B3/S23"},
        {" life ", "B3/S23"},
        {"B2", "B2/S"},
        {"/2", "B2/S"},
        {"S23", "B/S23"},
        {"B/S", "B/S"},
        {"Seeds", "B2/S"},
        {"HIGHLIFE", "B36/S23"},
        {"Day & Night", "B3678/S34678"},
        {"DayAndNight", "B3678/S34678"},
        {"2x2", "B36/S125"},
        {"34 Life", "B34/S34"},
        {"b2/s34h", "B2/S34H"},
        {"13/2v", "B2/S13V"},
        {"B3_S23-a4ei6", "B3/S23-a4ei6"},
        {"B2aceikn/S", "B2/S"},
        {"B2nkiec/S", "B2-a/S"},
        {"B2-aceik/S1-c", "B2n/S1e"},
        {"B3 / S23", "B3/S23"},
        {"B3/S23-", "B3/S23"},
        {"345 / 2 / 4", "345/2/4"},
        {"b2mo3pmo/s4-MPh", "B2-p3/S4oH"},
        {"2m34/2o/3h", "2m34/2o/3H"},
        {"b3/s23history", "LifeHistory"},
        {"HighLife Super:T9", "B36/S23Super:T9,9"},
        {"lifevinvestigator", "B3/S23VInvestigator"},
        {"JvN-32", "Nobili32"},
        {"Life | 23/36", "B3/S23|B36/S23"},
        {"MS,D0;8;4;3;2;5;9;7; 1;6;10;11;12;13;14;15", BILLIARDS},
        {"bbm", BILLIARDS},
        {"w22", "W22"},
        {LIFE_MAP "==", LIFE_MAP},
        {"B2/S345/4", "345/2/4"},
        {"S345/B2/4", "345/2/4"},
        {"B2/S345/C4", "345/2/4"},
        {"B2/S345/G4", "345/2/4"},
        {"g4b2s345", "345/2/4"},
        {"Star Wars", "345/2/4"},
        {"Brian's Brain", "/2/3"},
        {"B34/S12/3v", "12/34/3V"},
        {"MAPAB/C/A/12", "MAPAB/C/A/12"},
        {"wireworld", "WireWorld"},
        {"life:t30", "B3/S23:T30,30"},
        {":P4,5", "B3/S23:P4,5"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        Rule *rule = open_rule(*state, cases[i][0]);
        Rule *canonical = open_rule(*state, cases[i][1]);
        assert_string_equal(rule->run.name, cases[i][1]);
        assert_string_equal(canonical->run.name, cases[i][1]);
        assert_memory_equal(rule->run.table, canonical->run.table, sizeof rule->run.table);
        rule_release(rule);
        rule_release(canonical);
    }
}

static void messages_point_at_the_fault(void **state)
{
    static const char *const cases[][2] = {
        {"B3/S29", "rule \"B3/S29\": at \"9\": a cell has only 8 neighbours"},
        {"B5/S2V", "at \"5/S2V\": a cell has only 4"},
        {"B3/S27H", "at \"7H\": a cell has only 6"},
        {"B2z/S23", "at \"z/S23\": the shape letters for 2 are aceikn"},
        {"B2a/S2V", "at \"a/S2V\": shape letters do not go with V"},
        {"B2a/S2H", "at \"a/S2H\": the shape letters for 2 are omp"},
        {"B1o/S2H", "only 2, 3 and 4 take shape letters"},
        {"B2o/S2", "at \"o/S2\": the shape letters o, m and p need an H"},
        {"B3/S8a", "0 and 8 take no shape letters"},
        {"B3/B2", "at \"B2\": a rule has one B list"},
        {"B3/S2x", "at \"x\": expected neighbour counts"},
        {"1,0,0,0,0,0,x", "at \"x\""},
        {"5,34,45,x", "at \"x\""},
        {"W31", "even, from 0 to 254"},
        {"W99999999999999999999998", "even, from 0 to 254"},
        {"MAPAAAA", "86, 22 or 6 characters, not 4"},
        {"MAPAA*AAA", "at \"*AAA\""},
        {"345/2/1", "2 to 256 states"},
        {"345/2/4294967299", "2 to 256 states"},
        {"345/2/", "the number of states follows"},
        {"345/2/4x", "at \"x\""},
        {"345/02/4", "(B0)"},
        {"B3/S29History", "at \"9\": a cell has only 8"},
        {"345/2/4History", "at \"History\""},
        {"WireWorldHistory", "two states, and WireWorld has 4"},
        {"B03/S23Super", "Super goes with B0 only if"},
        {"CrittersHistory", "3x3 neighbourhood alone"},
        {"BlobsHistory", "unknown rule"},
        {"M0,1,2", "16 numbers, not 3"},
        {"M0,1,99999999999999999999,3", "at \"99999999999999999999\": expected a block's number"},
        {"M0,,2", "at \",2\""},
        {BILLIARDS ",3", "at \",3\": a Margolus rule ends"},
        {"B3/S23|", "on each side"},
        {"B3/S23|B3/S2x", "at \"x\""},
        {"B3/S23|Blobs", "at \"Blobs\": no such rule"},
        {"Life|Life|Life", "at \"|Life\": only two"},
        {"Life|345/2/4", "not 2 and 4"},
        {"Life|B0/S8", "(B0)"},
        {"Life|BBM", "the same blocks"},
        {"Blobs", "unknown rule \"Blobs\""},
        {"%s\033[2J", "unknown rule \"%s?[2J\""},
        {"B3/S23:X4", "unknown grid \"X4\""},
        {"", "it is empty"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        Rule *rule = NULL;
        XgStatus status = rule_open(fixture->host, cases[i][0], NULL, &fixture->task, &rule);
        if (status != XG_FAILED || rule || !strstr(fixture->task.message, cases[i][1]))
            fail_msg("%s gives: %s", cases[i][0], fixture->task.message);
    }
}

static void tables_are_classified(void **state)
{
    static const struct {
        const char *text;
        XgRuleClass rule_class;
        unsigned states, phases;
        uint16_t birth[2], survival[2];
    } cases[] = {
        {LIFE_MAP, XG_RULE_LIFE, 2, 1, {0x008, 0x008}, {0x00C, 0x00C}},
        {"B0123478/S01234678", XG_RULE_LIFE, 2, 1, {0x008, 0x008}, {0x00C, 0x00C}},
        {"B38/S023", XG_RULE_TOTALISTIC, 2, 1, {0x108, 0x108}, {0x00D, 0x00D}},
        {"B03/S23", XG_RULE_TOTALISTIC, 2, 2, {0x1F6, 0x060}, {0x1F3, 0x120}},
        {"23/3/5", XG_RULE_TOTALISTIC, 5, 1, {0x008, 0x008}, {0x00C, 0x00C}},
        {"B3/S23H", XG_RULE_TABLE, 2, 1, {0}, {0}},
        {"LifeHistory", XG_RULE_FUNCTION, 7, 1, {0}, {0}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        Rule *rule = open_rule(*state, cases[i].text);
        assert_int_equal(rule->run.rule_class, cases[i].rule_class);
        assert_int_equal(rule->run.states, cases[i].states);
        assert_int_equal(rule->run.phases, cases[i].phases);
        if (cases[i].rule_class <= XG_RULE_TOTALISTIC) {
            assert_memory_equal(rule->run.birth, cases[i].birth, sizeof cases[i].birth);
            assert_memory_equal(rule->run.survival, cases[i].survival, sizeof cases[i].survival);
        }
        rule_release(rule);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(spellings_have_one_name),
        FIXTURE_TEST(messages_point_at_the_fault),
        FIXTURE_TEST(tables_are_classified),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
