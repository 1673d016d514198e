<!-- Makes Quarkus index this library, which holds the superclass of every service. -->
<beans/>
